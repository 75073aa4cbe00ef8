# Many of these go wrong on purpose, and a sanitizer would step in before psolve could.
get_directory_property(options COMPILE_OPTIONS)
list(FILTER options EXCLUDE REGEX "sanitize")
set_directory_properties(PROPERTIES COMPILE_OPTIONS "${options}")
psolve_add_plugins(fixture ${CMAKE_CURRENT_BINARY_DIR} .)
