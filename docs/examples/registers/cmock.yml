:cmock:
  :memory_map:
    - {:address: 0x40000000, :size: 512K}  # peripherals
    - {:address: 0xE0000000, :size: 1M}    # the core: SysTick, NVIC, SCB
