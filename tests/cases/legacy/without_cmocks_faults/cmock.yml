:cmock:
  :plugins: [ignore, callback, array, return_thru_ptr]
  :callback_include_count: false
  :enforce_strict_ordering: true
