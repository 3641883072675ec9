:cmock:
  :syntax: :both
  :plugins: [ignore, ignore_arg, expect_any_args, array, return_thru_ptr, callback, cexception, capture, variadic]
