:cmock:
  :plugins: [array]
  :unity_helper_path: helper.h
