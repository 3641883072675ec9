:cmock:
  :plugins: [array, callback]
  :treat_as_array:
    buffer_t: unsigned char
  :treat_as:
    ratio_t: FLOAT
    fixed_t: FLOAT
    char*:
