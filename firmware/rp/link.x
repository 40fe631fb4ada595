/* Takes the place of cortex-m-rt's link.x, in order to run code from RAM.
 *
 * Flash sits behind a 16 KB cache that both cores, the meshes and the textures share, and a miss
 * costs some 50 cycles. So code goes into .data, which start-up copies to RAM, hottest first.
 * A class named in both .data and .text spills: what RAM cannot hold of it stays in flash.
 *
 * Link with --defsym=_flash_bytes=SIZE. */

MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = _flash_bytes
  RAM : ORIGIN = 0x20000000, LENGTH = $RAM
}

ENTRY(Reset);
EXTERN(__RESET_VECTOR __EXCEPTIONS __INTERRUPTS DefaultHandler HardFaultTrampoline);
PROVIDE(NonMaskableInt = DefaultHandler);
PROVIDE(MemoryManagement = DefaultHandler);
PROVIDE(BusFault = DefaultHandler);
PROVIDE(UsageFault = DefaultHandler);
PROVIDE(SecureFault = DefaultHandler);
PROVIDE(SVCall = DefaultHandler);
PROVIDE(DebugMonitor = DefaultHandler);
PROVIDE(PendSV = DefaultHandler);
PROVIDE(SysTick = DefaultHandler);
PROVIDE(DefaultHandler = DefaultHandler_);
PROVIDE(HardFault = HardFault_);
PROVIDE(__pre_init = DefaultPreInit);
INCLUDE device.x

/* Core 0's stack starts at the top of RAM and has at least this much room. */
PROVIDE(_stack_bytes = 16K);
_ram_start = ORIGIN(RAM);
_ram_end = ORIGIN(RAM) + LENGTH(RAM);
_stack_start = _ram_end;

SECTIONS {
  /* The RP2040's ROM wants a second-stage loader first, and the RP2350's an image definition
   * within 4 KiB. Each chip leaves the other's section empty. */
  .boot ORIGIN(FLASH) : {
    KEEP(*(.boot2));
    __vector_table = .;
    LONG(_stack_start);
    KEEP(*(.vector_table.reset_vector));
    KEEP(*(.vector_table.exceptions));
    KEEP(*(.vector_table.interrupts));
    KEEP(*(.start_block));
    /* These run before the copy to RAM. */
    *(.Reset .text.DefaultPreInit .text.__pre_init);
    *(.HardFaultTrampoline .HardFault.*);
  } > FLASH

  /* Code that a program has once for each scene or shader, and then all that they share. */
  CLASS(set_up) { *(.text.*serigraph_gallery6scenes* .text.*serigraph_rp5start*) }
  CLASS(per_pixel) { *(.text.*serigraph_raster4fill3run* .text.*serigraph_raster??fill??brush*) }
  CLASS(per_triangle) { *(.text.*serigraph_raster4fill5small* .text.*serigraph_raster4fill5large*) }
  CLASS(per_vertex) { *(.text.*draw??program??Program* .text.*serigraph4draw7program*) }
  CLASS(drawing) { *(.text .text.__* .text.mem* .text.*compiler_builtins* .text.*rp2040_hal* .text.*serigraph*) }
  CLASS(other) { *(.text.*) }

  .data : ALIGN(8) {
    __sdata = .;
    *(.data .data.* .rodata.*serigraph_raster*);
    CLASS(drawing) CLASS(other) CLASS(per_pixel) CLASS(per_vertex) CLASS(per_triangle) CLASS(set_up)
    . = ALIGN(4);
    __edata = .;
  } > RAM AT > FLASH
  __sidata = LOADADDR(.data);

  .text : ALIGN(4) {
    CLASS(drawing) CLASS(other) CLASS(per_pixel) CLASS(per_vertex) CLASS(per_triangle) CLASS(set_up)
  } > FLASH
  .rodata : ALIGN(4) { *(.rodata .rodata.*); } > FLASH

  .bss (NOLOAD) : ALIGN(4) {
    __sbss = .;
    *(.bss .bss.*);
    . = ALIGN(4);
    __ebss = .;
  } > RAM AT > RAM
  .uninit (NOLOAD) : ALIGN(4) { *(.uninit .uninit.*); } > RAM AT > RAM
  .stack (NOLOAD) : ALIGN(8) {
    __sheap = .;
    _stack_end = .;
    . += _stack_bytes;
  } > RAM AT > RAM

  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.* .ARM.extab.*); }
}
