# Never built: it tells clang-tidy how `smyle cc` compiles these.
file(GLOB programs *.c ${PROJECT_SOURCE_DIR}/checker/tests/programs/*.c)
add_library(bare_metal_for_lint OBJECT EXCLUDE_FROM_ALL ${programs})
target_compile_options(bare_metal_for_lint PRIVATE --target=mipsel-unknown-elf -nostdlibinc)
target_include_directories(bare_metal_for_lint SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/device/include)
foreach(name CSM LDM FLAGS FLAG_BYTES GET PUT AWAIT SET_ELEMENTS SET_FAR)
  target_compile_definitions(bare_metal_for_lint PRIVATE __SMYLE_${name}=4096U)
endforeach()

# The same programs on the host's threads. Unoptimised, or their plain waiting loops would vanish.
foreach(program addition1 addition2 producer_consumer)
  add_executable(pc_${program} EXCLUDE_FROM_ALL ${program}.c pc/threads.c)
  target_compile_definitions(pc_${program} PRIVATE main=core_main)
  target_compile_options(pc_${program} PRIVATE -O0 -idirafter${PROJECT_SOURCE_DIR}/device/include)
  target_link_libraries(pc_${program} PRIVATE Threads::Threads)
endforeach()
