# Programs that take the data folder, or that a script drives. ctest does not run them.
foreach(name IN ITEMS schema_suite args_driver)
    add_executable(${name} ${name}.c schema_session.c ../unit/fixture.c)
    target_link_libraries(${name} PRIVATE cdpc_gen)
endforeach()
