# Gives a cross build a cdp::cdpc that runs on the build machine: one of this version if it is there, else a new one.

find_program(CDPC_EXECUTABLE cdpc NO_CMAKE_FIND_ROOT_PATH DOC "A cdpc that runs on the build machine")
if(CDPC_EXECUTABLE)
    execute_process(COMMAND "${CDPC_EXECUTABLE}" --version OUTPUT_VARIABLE found_version)
    if(found_version STREQUAL "cdpc ${PROJECT_VERSION}\n")
        _cdp_import_cdpc("${CDPC_EXECUTABLE}")
        return()
    endif()
    message(STATUS "${CDPC_EXECUTABLE} is not cdpc ${PROJECT_VERSION}, which will be built")
endif()

# An SDK's environment describes the target.
set(target_variables CC CFLAGS CPPFLAGS LDFLAGS CPATH C_INCLUDE_PATH LIBRARY_PATH SDKROOT CMAKE_TOOLCHAIN_FILE
    CMAKE_PREFIX_PATH PKG_CONFIG PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
list(TRANSFORM target_variables PREPEND --unset=)
set(host_cmake "${CMAKE_COMMAND}" -E env ${target_variables} "${CMAKE_COMMAND}")
set(host_folder "${PROJECT_BINARY_DIR}/host")
set(CDPC_HOST_OPTIONS "" CACHE STRING "Options for configuring cdpc for the build machine")

include(ExternalProject)
ExternalProject_Add(cdpc_host
    SOURCE_DIR "${PROJECT_SOURCE_DIR}"
    BINARY_DIR "${host_folder}"
    CONFIGURE_COMMAND ${host_cmake} -S <SOURCE_DIR> -B <BINARY_DIR> -G "${CMAKE_GENERATOR}"
                      "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" -DBUILD_TESTING=OFF ${CDPC_HOST_OPTIONS}
    BUILD_COMMAND ${host_cmake} --build <BINARY_DIR> --target cdpc
    BUILD_ALWAYS ON
    BUILD_BYPRODUCTS "${host_folder}/cdpc"
    INSTALL_COMMAND "")
_cdp_import_cdpc("${host_folder}/cdpc")
add_dependencies(cdp::cdpc cdpc_host)
