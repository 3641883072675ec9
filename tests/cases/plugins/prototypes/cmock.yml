:cmock:
  :plugins: [:fluent, spies.lua]
