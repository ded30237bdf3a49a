# Sets the variables to the bytes of FILE as a C++ string, which compiles far quicker than a list of numbers, and to how
# many there are.
function(orrery_literal_of file literal size)
  file(READ ${file} bytes HEX)
  file(SIZE ${file} count)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(${literal} "\"${bytes}\"" PARENT_SCOPE)
  set(${size} ${count} PARENT_SCOPE)
endfunction()
