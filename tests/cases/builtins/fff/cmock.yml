:cmock:
  :plugins: [:fff, :fluent, :variadic, :capture, :ignore]
