:cmock:
  :plugins: [ignore, callback, return_thru_ptr, array, capture, variadic]
