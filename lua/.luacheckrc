std = "luajit"
max_line_length = 110
files["example"] = { std = "luajit+love" }
files["module/anyhz_generated.lua"] = { max_line_length = false }
