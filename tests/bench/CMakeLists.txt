# The programs that run.py drives. Only `make bench` turns them on.
enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LOOKUP_PEERS REQUIRED IMPORTED_TARGET absl_flat_hash_map cmph)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)

add_library(bench_clock STATIC bench.c)
target_link_libraries(bench_clock PUBLIC cdpc_support)

# lookup.py links this once for each set of ids.
add_library(bench_lookup STATIC bench_lookup.c lookup_peers.cc)
target_compile_features(bench_lookup PRIVATE cxx_std_17)
target_link_libraries(bench_lookup PRIVATE bench_clock cdp PkgConfig::LOOKUP_PEERS)

add_custom_target(benchmarks)
add_dependencies(benchmarks cdpc args_driver bench_lookup)
