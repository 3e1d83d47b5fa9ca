add_subdirectory(chip)
