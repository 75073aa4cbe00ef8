# A second psolve, whose AVX-512 code is compiled against SIMDe's portable versions of the
# intrinsics, so that it is tested on processors that lack them.
find_path(SIMDE_FOLDER simde/x86/avx512.h REQUIRED)
add_compile_options(-include ${CMAKE_CURRENT_SOURCE_DIR}/avx512.h -w -Wno-psabi)
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_executable(psolve-emulated ../../cli/main.c ../../core/base/machine.c ../../core/search/blocks/avx512.c)
target_link_libraries(psolve-emulated PRIVATE psolve_cli)

file(GLOB manhattan_sources ${PROJECT_SOURCE_DIR}/heuristics/manhattan/*.c)
add_library(emulated_manhattan MODULE ${manhattan_sources})
target_include_directories(emulated_manhattan PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
set_target_properties(emulated_manhattan PROPERTIES PREFIX "" OUTPUT_NAME manhattan)
