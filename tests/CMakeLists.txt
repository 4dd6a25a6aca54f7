add_subdirectory(unit)
add_subdirectory(conformance)
add_subdirectory(cli)

option(CDPC_BENCHMARKS "Build the benchmarks, which need their peers' libraries" OFF)
if(CDPC_BENCHMARKS)
    add_subdirectory(bench)
endif()
add_subdirectory(fuzz)
