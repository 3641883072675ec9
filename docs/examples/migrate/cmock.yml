:cmock:
  :syntax: :both
  :plugins: [:ignore, :ignore_arg, :return_thru_ptr]
