add_subdirectory(support)
add_subdirectory(runner)
add_subdirectory(api)
add_subdirectory(builtins)
