:cmock:
  :plugins: [:fluent, doc_outputs.lua]
