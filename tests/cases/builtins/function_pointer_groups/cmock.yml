:cmock:
  :plugins: [:fluent, :function_pointers]
