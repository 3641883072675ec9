# Options for cmock-host. Each is also a flag: --KEY=VALUE.
:cmock:
  # Folders with headers and sources. This one is searched anyway, and so is all below src, source, include and inc.
  :include_paths:
    - drivers/inc

  # Folders with tests, besides test and tests.
  :test_paths: []

  # Macros for every file, as NAME or NAME=VALUE.
  :defines:
    - BOARD_REV=2

  # :fluent gives MOCK_EXPECT(f, ...), :legacy gives CMock's f_Expect(...), and :both gives either.
  :syntax: :fluent

  # sensor.h gives mocks/Mocksensor.h and mocks/Mocksensor.c.
  :mock_path: mocks
  :mock_prefix: Mock

  # More clauses and verbs. `cmock-host plugin list` shows what there is.
  :plugins: []

  # With true, calls must come in the order of their expectations, across all mocks.
  :enforce_strict_ordering: false

  # Mock functions that are declared `extern` too.
  :treat_externs: :include
