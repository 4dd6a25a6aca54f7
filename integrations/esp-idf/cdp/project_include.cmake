# ESP-IDF reads this before any component's CMakeLists.txt.
find_package(cdpc REQUIRED CONFIG HINTS "${CMAKE_CURRENT_LIST_DIR}/../../cmake" NO_CMAKE_FIND_ROOT_PATH)

# cdp_component_add_table(NAME ...): cdp_add_table, linked into the calling component.
function(cdp_component_add_table name)
    cdp_add_table(${ARGV})
    target_link_libraries(${COMPONENT_LIB} PUBLIC ${name})
endfunction()
