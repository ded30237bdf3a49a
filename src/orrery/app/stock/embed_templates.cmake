# Writes SOURCE, which defines template_files as the files under FOLDER.
include(${CMAKE_CURRENT_LIST_DIR}/../../../../cmake/literal.cmake)
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/*)
foreach(path IN LISTS paths)
  orrery_literal_of(${FOLDER}/${path} literal size)
  string(APPEND files "{\"${path}\", {${literal}, ${size}}},\n")
endforeach()
file(WRITE ${SOURCE} "#include \"orrery/app/stock/templates.hpp\"
std::span<const orrery::app::TemplateFile> orrery::app::template_files() {
static constexpr TemplateFile files[] = {\n${files}};
return files;
}
")
