:cmock:
  :syntax: :fluent
  :include_paths: [vendor/hal]
  :defines: [CHIP_M4]
  :memory_map:
    - {:address: 0x40000000, :size: 512K}
