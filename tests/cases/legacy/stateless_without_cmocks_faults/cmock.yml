:cmock:
  :plugins: [ignore_stateless, callback, return_thru_ptr]
