:cmock:
  :plugins: [:fluent, inventory.lua]
  :plugin_options:
    :inventory:
      :macro: EACH_FUNCTION
