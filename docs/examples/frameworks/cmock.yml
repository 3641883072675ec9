:cmock:
  :syntax: :both
