:cmock:
  :syntax: :fluent
  :unity_helper_path: checks.h
  :treat_as:
    depot_t*: PTR
    label_t: STRING
    port_t: HEX16
