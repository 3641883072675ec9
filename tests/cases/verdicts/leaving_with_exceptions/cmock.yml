:cmock:
  :syntax: :fluent
  :plugins: [cexception]
