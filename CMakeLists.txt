cmake_minimum_required(VERSION 3.16)
project(psolve VERSION 1.0.0 LANGUAGES C DESCRIPTION "A sliding-tile puzzle solver and search laboratory")

option(PSOLVE_WARNINGS_AS_ERRORS "Fail the build on any compiler warning" OFF)
option(PSOLVE_BUILD_TESTS "Build the tests, which need cmocka" OFF)
option(PSOLVE_BUILD_BENCHMARKS "Build the benchmark" OFF)
set(PSOLVE_SANITIZERS "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release or Debug" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Embed.cmake)
include(cmake/Flags.cmake)
include(cmake/Plugins.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 jansson libutf8proc libxxhash)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.c)
add_library(psolve_core STATIC ${core_sources})
target_include_directories(psolve_core PUBLIC core core/include)
target_compile_definitions(psolve_core PUBLIC _GNU_SOURCE PSOLVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(psolve_core
  PUBLIC PkgConfig::LIBRARIES ${CSV_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} m)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
add_library(psolve_cli OBJECT ${cli_sources})
target_include_directories(psolve_cli PRIVATE cli)
target_link_libraries(psolve_cli PUBLIC psolve_core)
file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     templates/*.* page/*.html page/*.css page/*.js)
psolve_embed(psolve_cli ${embedded})
add_executable(psolve)
target_link_libraries(psolve PRIVATE psolve_cli)

# psolve finds its files from its own place, so the build tree is laid out like an installed one.
set(bundled_folder ${PROJECT_BINARY_DIR}/lib/psolve)
file(MAKE_DIRECTORY ${bundled_folder})
file(CREATE_LINK ${PROJECT_SOURCE_DIR} ${bundled_folder}/checkout SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/core/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)
psolve_add_plugins(bundled ${bundled_folder} heuristics plugins)
include(cmake/Install.cmake)

if(PSOLVE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PSOLVE_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
