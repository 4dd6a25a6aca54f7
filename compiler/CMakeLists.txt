find_package(PkgConfig REQUIRED)
pkg_check_modules(CDPC_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1 libutf8proc libmd)

# All but the two programs' main files is a library, which the tests and benchmarks link too.
cdpc_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(cdpc_compiler STATIC ${sources})
target_compile_definitions(cdpc_compiler PUBLIC CDPC_VERSION="${PROJECT_VERSION}")
target_link_libraries(cdpc_compiler PUBLIC cdpc_gen PkgConfig::CDPC_LIBRARIES)
cdpc_warnings(cdpc_compiler)

add_executable(cdpc main.c)
add_executable(cdp::cdpc ALIAS cdpc)
set_target_properties(cdpc PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(cdpc PRIVATE cdpc_compiler)
cdpc_warnings(cdpc)

add_executable(cdpc_manual EXCLUDE_FROM_ALL manual/main.c)
target_link_libraries(cdpc_manual PRIVATE cdpc_compiler)
cdpc_warnings(cdpc_manual)
