:cmock:
  :plugins: [:fluent, replay.lua]
