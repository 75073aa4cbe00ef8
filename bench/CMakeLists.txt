file(GLOB bench_sources CONFIGURE_DEPENDS *.c)
add_executable(psolve-bench ${bench_sources})
target_link_libraries(psolve-bench PRIVATE psolve_core)
add_dependencies(psolve-bench psolve bundled_plugins)
target_compile_definitions(psolve-bench PRIVATE BUILD_FOLDER="${PROJECT_BINARY_DIR}")

# A heuristic with nothing but `estimate`, and a cheap one, so that the host's share shows most.
add_library(bench_plain MODULE ../tests/plugins/wrong.c)
target_include_directories(bench_plain PRIVATE ../core/include)
target_compile_options(bench_plain PRIVATE -Wno-unused-parameter)
set_target_properties(bench_plain PROPERTIES PREFIX "" OUTPUT_NAME plain)
add_dependencies(psolve-bench bench_plain)
