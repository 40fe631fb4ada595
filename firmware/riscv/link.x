/* The emulator's RISC-V core has the RP2350's memory map, and starts at the first byte of flash. */
MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = 16M
  RAM : ORIGIN = 0x20000000, LENGTH = 512K
}

ENTRY(_start);

SECTIONS {
  .text : { KEEP(*(.start)); *(.text .text.*); } > FLASH
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*); } > FLASH
  /* Below the data, and of the size that the firmware has. */
  .stack (NOLOAD) : { . += 16K; _stack_start = .; } > RAM AT > RAM
  .data : { __sdata = .; *(.data .data.* .sdata .sdata.*); __edata = .; } > RAM AT > FLASH
  __sidata = LOADADDR(.data);
  .bss (NOLOAD) : { __sbss = .; *(.bss .bss.* .sbss .sbss.*); __ebss = .; } > RAM AT > RAM
  /DISCARD/ : { *(.eh_frame); }
}
