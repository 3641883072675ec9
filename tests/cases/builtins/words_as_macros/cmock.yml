:cmock:
  :plugins: [:capture, :variadic, :callback, :return_thru_ptr, :array, :ignore_arg]
