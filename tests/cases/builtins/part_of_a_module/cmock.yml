:cmock:
  :only: ["gpio_*"]
  :skip: ["gpio_debug_*", gpio_wrte]
