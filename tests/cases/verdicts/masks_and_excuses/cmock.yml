:cmock:
  :syntax: :both
  :plugins: [ignore_arg]
