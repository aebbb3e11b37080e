extends SceneTree
## Runs every `test_` method of every suite, each on an empty stage. Use `cargo xtask test-godot`.
## Names after `--` on Godot's command line pick suites, or their tests by `suite.test_prefix`.

const SUITES: Array[String] = [
	"paths",
	"moves",
	"move_sets",
	"zones",
	"physics",
	"platforms",
	"riders_2d",
	"tiles",
	"pushing",
	"crates",
	"meshes",
	"changes",
	"known",
	"riders_3d",
	"trains",
	"arrivals",
	"crowds",
	"groups",
	"up",
	"third_person",
	"stock",
	"stock_extras",
	"typed",
	"shapes",
	"life",
	"api",
	"described",
	"stored",
	"flat",
	"feet",
	"helpers",
	"controls",
	"timed",
	"scenes",
	"example_2d",
	"example_third_person",
	"network",
]


func _initialize() -> void:
	var passed := 0
	var failed := 0
	var picked := OS.get_cmdline_user_args()
	for pick: String in picked if picked else PackedStringArray(SUITES):
		var suite_name := pick.get_slice(".", 0)
		var script: GDScript = load("res://tests/%s.gd" % suite_name)
		for method in script.get_script_method_list():
			if not method.name.begins_with(pick.get_extension() if "." in pick else "test_"):
				continue
			var suite: Node = script.new()
			root.add_child(suite)
			await physics_frame
			await suite.call(method.name)
			if suite.checks > 0 and suite.failures == 0:
				passed += 1
				print("ok %s.%s" % [suite_name, method.name])
			else:
				failed += 1
				push_error("%s.%s failed" % [suite_name, method.name])
			suite.free()
	print("%d passed, %d failed" % [passed, failed])
	quit(1 if failed > 0 else 0)
