/* The addresses are firmware_base and firmware_data_base of memory_map.hpp. The simulator refuses
   an image that strays from them. */
ENTRY(__smyle_boot)
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); }
SECTIONS {
  . = 0x00010000;
  /* The common binary32 routines come first. They fit in one 4 KiB way of the instruction cache,
     which leaves the other way to the kernel. */
  .text : {
    *(.text.__addsf3 .text.__subsf3 .text.__mulsf3 .text.__divsf3 .text.sqrtf .text.fmaf)
    *(.text.__??sf2 .text.__unordsf2 .text.__fix*sfsi .text.__float*sisf)
    *(.text .text.*)
  } :code
  .rodata : { *(.rodata .rodata.*) } :code
  . = 0xf0010000;
  .data : { *(.data .data.* .sdata .sdata.*) } :data
  .bss : { *(.bss .bss.* .sbss .sbss.*) } :data
  /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .comment .eh_frame .mdebug.*) }
}
