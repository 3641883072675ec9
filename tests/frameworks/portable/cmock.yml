:cmock:
  :syntax: :both
  :plugins: [:callback, :capture]
  :unity_helper_path: helper.h
