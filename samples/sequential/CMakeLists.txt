# Plain C for `smyle run --parallelize`. These native builds say what each should print.
file(GLOB programs CONFIGURE_DEPENDS *.c)
add_custom_target(sequential_samples)
foreach(program ${programs})
  get_filename_component(name ${program} NAME_WE)
  add_executable(native_${name} ${program})
  # They leave their arrays to the exit, where a leak checker would end them before they print.
  target_compile_options(native_${name} PRIVATE -O0 -ffp-contract=off -fno-sanitize=all)
  target_link_options(native_${name} PRIVATE -fno-sanitize=all)
  target_link_libraries(native_${name} PRIVATE m)
  add_dependencies(sequential_samples native_${name})
endforeach()
