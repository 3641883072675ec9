# Run the tests with `cmock-host test`. This is Ceedling's format.
:project:
  :build_root: build
  :use_partials: true

:paths:
  :test: [test]
  :source: [src]
  :include: [src]

:defines:
  :test: [TEST]

:flags:
  :test:
    :compile: [-std=c99, -Wall, -Wextra]

:cmock:
  :syntax: :both
  :mock_prefix: mock_
  :plugins:
    - :ignore
    - :ignore_arg
    - :return_thru_ptr
