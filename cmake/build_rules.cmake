# How the project's own targets are compiled.

find_program(RE2C re2c REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# cdpc_warnings(TARGET): the warnings that all of the source is held to.
function(cdpc_warnings target)
    if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow
                               $<$<BOOL:${CDPC_WERROR}>:-Werror>)
    endif()
endfunction()

# cdpc_sources(VARIABLE): every C file beneath the current folder, and one for each re2c file.
function(cdpc_sources variable)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    file(GLOB_RECURSE scanners CONFIGURE_DEPENDS *.re)
    foreach(scanner IN LISTS scanners)
        cmake_path(GET scanner STEM stem)
        set(output "${CMAKE_CURRENT_BINARY_DIR}/${stem}.c")
        add_custom_command(
            OUTPUT "${output}"
            COMMAND "${RE2C}" -W -Werror --nested-ifs --no-debug-info --no-generation-date --no-version
                    -o "${output}" "${scanner}"
            DEPENDS "${scanner}"
            VERBATIM)
        list(APPEND sources "${output}")
    endforeach()
    set(${variable} "${sources}" PARENT_SCOPE)
endfunction()
