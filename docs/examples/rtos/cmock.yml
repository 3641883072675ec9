:cmock:
  :syntax: :fluent
  :include_paths: [vendor/rtos]
  :plugins: [:capture]
