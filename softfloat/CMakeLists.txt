smyle_device_compile(objects SUFFIX .o SOURCES routines.cpp FLAGS ${SMYLE_MIPS_FLAGS})
add_custom_command(OUTPUT ${SMYLE_SOFTFLOAT_MIPS}
  COMMAND ${CMAKE_COMMAND} -E rm -f ${SMYLE_SOFTFLOAT_MIPS}
  COMMAND ${SMYLE_LLVM_BIN}/llvm-ar rcsD ${SMYLE_SOFTFLOAT_MIPS} ${objects}
  DEPENDS ${objects} VERBATIM)
add_custom_target(softfloat_mips ALL DEPENDS ${SMYLE_SOFTFLOAT_MIPS})
