std = "lua54"
max_line_length = 120
files["**/*.d.lua"] = { unused = false }
files["tests/fixtures/lua"] = { unused = false }
