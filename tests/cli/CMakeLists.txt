# Each test_*.py drives the cdpc and libcdp of this build.
find_package(Python3 REQUIRED COMPONENTS Interpreter)

if(CDPC_SANITIZE)
    set(sanitize "-fsanitize=${CDPC_SANITIZE}")
endif()
set(environment "CDPC=$<TARGET_FILE:cdpc>" "CDP_LIBRARY=$<TARGET_FILE:cdp>" "CDP_CFLAGS=${CMAKE_C_FLAGS} ${sanitize}"
    PYTHONDONTWRITEBYTECODE=1)

file(GLOB tests CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS tests)
    cmake_path(GET script STEM name)
    add_test(NAME cli_${name} COMMAND Python3::Interpreter "${script}")
    set_tests_properties(cli_${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
