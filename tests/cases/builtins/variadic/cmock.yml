:cmock:
  :plugins: [variadic]
