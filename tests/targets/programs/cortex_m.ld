/* The engine and the mock get sections of their own, so that `size` gives their footprint. */
MEMORY {
    rom (rx) : ORIGIN = 0x00000000, LENGTH = 256K
    ram (rwx) : ORIGIN = 0x20000000, LENGTH = 64K
}
SECTIONS {
    .vectors : { KEEP(*(.vectors)) } > rom
    .mock_rom : { *cmock.o(.text* .rodata*) *Mocksensor.o(.text* .rodata*) } > rom
    .text : { *(.text* .rodata*) } > rom
    .ARM.exidx : { *(.ARM.exidx*) . = ALIGN(4); } > rom
    .mock_data : ALIGN(4) { data_start = .; *cmock.o(.data*) *Mocksensor.o(.data*) } > ram AT > rom
    .data : ALIGN(4) { *(.data*) . = ALIGN(4); data_end = .; } > ram AT > rom
    data_source = LOADADDR(.mock_data);
    .mock_ram (NOLOAD) : ALIGN(8) { zero_start = .; *cmock.o(.bss* COMMON) *Mocksensor.o(.bss* COMMON) } > ram
    .bss (NOLOAD) : { *(.bss* COMMON) . = ALIGN(4); zero_end = .; } > ram
    stack_top = ORIGIN(ram) + LENGTH(ram);
}
