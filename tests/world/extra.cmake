# Passes if refused.cpp.in, compiled with the flag, draws an error that matches the pattern.
function(refused name flag pattern)
  add_test(NAME world.Refused.${name}
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}/src "${flag}"
                   -x c++ ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/refused.cpp.in)
  set_tests_properties(world.Refused.${name} PROPERTIES PASS_REGULAR_EXPRESSION "error: [^\n]*${pattern}")
endfunction()

refused(FieldLeftOut -DLEFT_OUT "a field is left out")
refused(FieldListedTwice -DTWICE "(duplicate member|redeclaration)")
refused(EnumValueLeftOut -DENUM_VALUE_LEFT_OUT "forgotten")
refused(BaseClass -DBASE_CLASS "cannot have a base class")
refused(NumberForARotation "-DSTATEMENT=Turned{1.5F}" "Rotation")
refused(Pointer "-DFIELD=int* extra" "keep an Entity")
refused(Vector "-DFIELD=std::vector<int> extra" "use orrery::List")
refused(StringInAList "-DFIELD=List<std::string> extra" "use orrery::Text")
refused(UndescribedField "-DFIELD=Inner extra" "this type is not described")
refused(MutableSystem "-DSTATEMENT=game.system(Phase::late, [n = 0]() mutable {})" "state outside the world")
refused(WritingAConstWorld "-DSTATEMENT=world.query<Ship>()" "only const components")
refused(FastMath -ffast-math "needs exact IEEE floats")

add_test(NAME world.LayersAreEnforced
         COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/src/orrery/world -DALLOWED=world
                 -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
set_tests_properties(world.LayersAreEnforced PROPERTIES PASS_REGULAR_EXPRESSION "may[ \n]+not[ \n]+use[ \n]+core")
