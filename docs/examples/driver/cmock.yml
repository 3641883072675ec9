:cmock:
  :syntax: :fluent
  :plugins: [:function_pointers]
  :headers:
    barometer.h:
      :only: ["*_mock"]
