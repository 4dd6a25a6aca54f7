# libcdp: freestanding C99.
cdpc_sources(sources)
add_library(cdp STATIC ${sources})
set_target_properties(cdp PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_include_directories(cdp PRIVATE src
    PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(cdp PRIVATE -ffreestanding -fno-stack-protector -ffunction-sections -fdata-sections)
endif()
cdpc_warnings(cdp)

install(TARGETS cdp)
install(DIRECTORY include/cdp TYPE INCLUDE)
