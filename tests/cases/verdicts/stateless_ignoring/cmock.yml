:cmock:
  :syntax: :both
  :plugins: [ignore_stateless]
