add_subdirectory(chip)
add_subdirectory(stats)
