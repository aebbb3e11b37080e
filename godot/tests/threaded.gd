extends "res://tests/suite.gd"
## With physics on a thread of its own. `cargo xtask test-godot` sets that, and runs this apart.


func test_no_reading_or_input_in_a_frame_disturbs_a_body_that_moves_in_ticks() -> void:
	check(ProjectSettings.get_setting("physics/3d/run_on_separate_thread"))
	add_floor()
	var body := add_body()
	body.orbit_tuning = AnyhzOrbit.new()
	body.animation_tuning = AnyhzAnimation.new()
	await ticks(2)
	var readings := ClassDB.class_get_method_list("AnyhzBody3D", true).filter(_is_reading)
	for _tick in 60:
		await ticks(1)
		body.advance(1.0 / 60)
		await get_tree().process_frame
		for reading: Dictionary in readings:
			body.call(reading.name)
		body.set_walk(Vector3.RIGHT)
		body.add_impulse(Vector3.ZERO)
		check(body.is_on_floor() and body.position.y == 0.0, str(body.position))
	near(body.position.x, walked(59.0 / 60), 1e-5)


func test_the_engines_floor_follows_its_jumps() -> void:
	add_floor()
	var body := add_body()
	var typed: CharacterBody3D = body
	for tick in 200:
		await ticks(1)
		body.set_jump(tick % 60 == 5)
		body.advance(1.0 / 60)
		check(typed.is_on_floor() == body.is_on_floor(), "tick %d" % tick)


func _is_reading(method: Dictionary) -> bool:
	var starts := ["get_", "is_", "save_"]
	return method.args.is_empty() and starts.any(method.name.begins_with)
