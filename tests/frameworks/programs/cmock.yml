:cmock:
  :syntax: :both
  :plugins: [:ignore, :callback, :return_thru_ptr, :capture]
  :define_variables: true
  :callback_include_count: true
