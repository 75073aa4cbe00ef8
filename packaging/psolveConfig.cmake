# find_package(psolve) gives psolve_add_plugin(NAME SOURCE...), which builds NAME.so, and the
# targets psolve::headers and psolve::psolve (the program).

get_filename_component(psolve_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET psolve::headers)
  add_library(psolve::headers INTERFACE IMPORTED)
  set_target_properties(psolve::headers PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${psolve_prefix}/include")
  add_executable(psolve::psolve IMPORTED)
  set_target_properties(psolve::psolve PROPERTIES IMPORTED_LOCATION "${psolve_prefix}/bin/psolve")
endif()
unset(psolve_prefix)

function(psolve_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE psolve::headers -lm)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
endfunction()
