/* The addresses are firmware_base and firmware_data_base of memory_map.hpp. The simulator refuses
   an image that strays from them. */
ENTRY(__smyle_boot)
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); }
SECTIONS {
  . = 0x00010000;
  .text : { *(.text .text.*) } :code
  .rodata : { *(.rodata .rodata.*) } :code
  . = 0xf0010000;
  .data : { *(.data .data.* .sdata .sdata.*) } :data
  .bss : { *(.bss .bss.* .sbss .sbss.*) } :data
  /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .comment .eh_frame .mdebug.*) }
}
