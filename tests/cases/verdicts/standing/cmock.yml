:cmock:
  :syntax: :both
  :enforce_strict_ordering: true
  :fail_on_unexpected_calls: false
  :callback_include_count: true
  :plugins: [ignore, callback, variadic]
