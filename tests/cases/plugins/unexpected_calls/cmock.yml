:cmock:
  :plugins: [:fluent, :ignore, spy.lua, tally.lua]
