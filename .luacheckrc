max_line_length = 130
exclude_files = { "target", "**/target", "**/build" }

-- What the sandbox gives a plugin.
stds.plugin = {
  read_globals = {
    "cmock", "math", "string", "table", "utf8", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall",
    "print", "rawequal", "rawget", "rawlen", "rawset", "select", "setmetatable", "tonumber", "tostring", "type", "xpcall",
  },
}
std = "plugin"

files["host"] = { std = "lua54" }
files["sdk/lua"] = { globals = { "cmock" }, unused_args = false }
