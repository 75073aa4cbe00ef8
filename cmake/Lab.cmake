# The lab is a program of its own, so that no other command has to load a web server's libraries.

file(GLOB lab_sources CONFIGURE_DEPENDS cli/lab/*.c)
add_executable(psolve-lab ${lab_sources})
target_link_libraries(psolve-lab PRIVATE psolve_cli PkgConfig::MICROHTTPD)
set_target_properties(psolve-lab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     page/lab/*.html page/lab/*.css page/lab/*.js)
psolve_embed(psolve-lab ${embedded} configs/exp1.yaml)
install(TARGETS psolve-lab DESTINATION libexec)
