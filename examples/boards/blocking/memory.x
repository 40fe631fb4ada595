MEMORY {
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 256
  FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 256
  STACK : ORIGIN = 0x20000000, LENGTH = 96K
  RAM : ORIGIN = 0x20000000 + 96K, LENGTH = 264K - 96K
}

/* The stack lies below the data, so that an overflow leaves RAM and overwrites nothing. */
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

SECTIONS {
  .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
