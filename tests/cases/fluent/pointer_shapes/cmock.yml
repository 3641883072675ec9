:cmock:
  :plugins: [callback, capture, cexception]
  :auto_end_test_on_noreturn: true
  :treat_as:
    double: DOUBLE
    pair_t*: MEMORY*
    words_t: HEX32*
    mac_t: MEMORY
