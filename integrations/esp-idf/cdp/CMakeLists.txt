# The ESP-IDF component. A component that requires it gets <cdp/cdp.h> and the runtime.
idf_component_register()

# The runtime's target is made outside any component, so it lacks the options that components get.
idf_build_get_property(options COMPILE_OPTIONS GENERATOR_EXPRESSION)
target_compile_options(cdp_runtime PRIVATE "${options}")
target_link_libraries(${COMPONENT_LIB} INTERFACE cdp::runtime)
