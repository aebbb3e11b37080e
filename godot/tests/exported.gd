extends "res://tests/bits.gd"
## The main scene of an exported game. Use `cargo xtask test-export`.


func _ready() -> void:
	check(OS.has_feature("template_release"))
	add_floor()
	var body := add_body()
	await ticks(2)
	body.set_walk(Vector3.RIGHT)
	body.advance(1.0)
	near(body.position, Vector3.RIGHT * walked(1.0), 1e-5)
	clear()
	await test_a_path_in_3d()
	clear()
	await test_a_path_in_2d()
	clear()

	add_child(load("res://arena/arena.tscn").instantiate())
	await ticks(60)
	check(get_child(0).get_node("Player/Exact").is_on_floor())
	print("%d passed, %d failed" % [checks - failures, failures])
	get_tree().quit(failures)
