:cmock:
  :syntax: :both
  :plugins: [:function_pointers, :callback, :ignore, :ignore_arg, :return_thru_ptr, :array, :capture, :variadic]
  :skip: [sensor_api_t_unwanted_mock]
