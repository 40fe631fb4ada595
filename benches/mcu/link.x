/* QEMU's mps2-an385 and mps2-an386. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM : ORIGIN = 0x20000000, LENGTH = 4M
}

ENTRY(reset)
STACK_TOP = ORIGIN(RAM) + LENGTH(RAM);

SECTIONS {
  .vectors : { LONG(STACK_TOP) KEEP(*(.vectors)) } > FLASH
  .text : { *(.text .text.*) } > FLASH
  .rodata : { *(.rodata .rodata.*) } > FLASH
  .statics (NOLOAD) : { *(.data .data.* .bss .bss.*) } > RAM
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab .ARM.extab.*) }
}

ASSERT(SIZEOF(.statics) == 0, "RAM is measured on the stack alone, so there may be no mutable statics")
