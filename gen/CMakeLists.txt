find_package(PkgConfig REQUIRED)
pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/templates/*")
add_custom_command(
    OUTPUT templates.c
    COMMAND "${CMAKE_COMMAND}" -DOUTPUT=templates.c "-DFOLDER=${PROJECT_SOURCE_DIR}/templates" "-DFILES=${templates}"
            -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${templates} "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    VERBATIM)

cdpc_sources(sources)
add_library(cdpc_gen STATIC ${sources} templates.c)
target_link_libraries(cdpc_gen PUBLIC cdpc_support cdp PkgConfig::CJSON m)
cdpc_warnings(cdpc_gen)
