:cmock:
  :syntax: :both
  :includes_c_post_header: [concrete.h]
