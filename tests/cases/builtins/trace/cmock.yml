:cmock:
  :syntax: :fluent
  :plugins: [suggest]
