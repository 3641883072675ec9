:cmock:
  :templates: templates
  :template_vars:
    :owner: Example Devices Ltd
    :year: 2026
    :licence: Apache-2.0
    :guard_prefix: EXD
    :suppressions: [readability-*, bugprone-macro-parentheses]
