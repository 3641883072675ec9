:cmock:
  :syntax: :fluent
  :plugins: [wrap]
