# The rotation scene twice, both for a processor that can fuse: with the engine's flags, and with leave to fuse.
set(tools ${PROJECT_SOURCE_DIR}/tools/cross)
foreach(kind IN ITEMS exact fused)
  add_library(rotation_${kind}_code OBJECT ${tools}/scenes/rotation.cpp)
  target_compile_options(rotation_${kind}_code PRIVATE -O3)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(rotation_${kind}_code PRIVATE -mavx2 -mfma)
  endif()
  add_executable(rotation_${kind})
  target_link_libraries(rotation_${kind} PRIVATE rotation_${kind}_code orrery_scene_runner)
  set_target_properties(rotation_${kind} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
target_link_libraries(rotation_exact_code PRIVATE orrery::world)
target_compile_features(rotation_fused_code PRIVATE cxx_std_20)
target_include_directories(rotation_fused_code PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(rotation_fused_code PRIVATE -ffp-contract=fast)

add_test(NAME cross.AFusedRotationIsFlaggedAndDiffers
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/fused_test.sh ${tools} ${CMAKE_OBJDUMP}
                 $<TARGET_OBJECTS:rotation_exact_code> $<TARGET_OBJECTS:rotation_fused_code>
                 $<TARGET_FILE:rotation_exact> $<TARGET_FILE:rotation_fused>)
add_test(NAME cross.ScenesResumeInANewProcessAndAWrongTickIsNamed
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/compare_test.sh ${tools} $<TARGET_FILE:orrery_scenes>)
set_tests_properties(cross.AFusedRotationIsFlaggedAndDiffers cross.ScenesResumeInANewProcessAndAWrongTickIsNamed
                     PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
