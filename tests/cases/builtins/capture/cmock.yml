:cmock:
  :plugins: [capture]
