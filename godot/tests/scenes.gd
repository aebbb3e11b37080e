extends "res://tests/suite.gd"
## The arena and the scripts in the docs, played through input events.


func test_a_gamepad_plays_the_arena() -> void:
	var arena := _open("res://arena/arena.tscn")
	var body: AnyhzBody3D = arena.get_node("Player/Exact")
	await _hold(_axis(JOY_AXIS_LEFT_Y, -1.0), 60)
	near(body.velocity, Vector3.FORWARD * 8.0, 0.01)
	await _hold(_axis(JOY_AXIS_LEFT_Y, 0.0), 60)
	await _hold(_axis(JOY_AXIS_RIGHT_Y, 1.0), 60)
	await _hold(_axis(JOY_AXIS_RIGHT_Y, 0.0), 1)
	await _hold(_axis(JOY_AXIS_TRIGGER_LEFT, 1.0), 2)
	await _hold(_axis(JOY_AXIS_TRIGGER_LEFT, 0.0), 58)
	check(body.position.y > 8.0, "a blast reaches the top of the tower: %s" % body.position)

	var button := InputEventJoypadButton.new()
	button.button_index = JOY_BUTTON_Y
	button.pressed = true
	await _hold(button, 120)
	check(not arena.get_node("Player").is_exact())
	check(arena.get_node("Player/Ordinary").is_on_floor())


func test_the_course_can_be_run_and_has_a_place_for_each_move() -> void:
	var arena := _open("res://arena/arena.tscn")
	var body: AnyhzBody3D = arena.get_node("Player/Exact")
	var used := {}
	body.move_started.connect(func(move: StringName) -> void: used[move] = true)
	var runner: Node = load("res://tests/runner.gd").new()
	add_child(runner)
	await runner.play(arena)
	check(&"default" in arena.get_node("Race").best, "it ended at %s" % body.position)
	for slot in body.move_set.get_property_list():
		if slot.name != "script" and body.move_set.get(slot.name) is Resource:
			check(StringName(slot.name) in used, slot.name)


func test_the_arenas_gap_needs_a_glide() -> void:
	var arena := _open("res://arena/arena.tscn")
	var body := add_body()
	for glides: bool in [false, true]:
		body.teleport(Vector3(3, 3, -22), Vector3.FORWARD * 8.0)
		body.set_walk(Vector3.FORWARD)
		body.set_jump(true)
		body.set_jump(glides)
		check(body.predict_landing().is_empty() != glides)
	arena.free()


func test_the_scripts_in_the_docs_walk() -> void:
	add_floor()
	for page: String in ["godot-0", "godot-porting-0"]:
		var body := add_character(load("res://docs/%s.gd" % page).new(), Vector3.UP)
		Input.action_press("ui_up")
		await ticks(90)
		Input.action_release("ui_up")
		check(body.is_on_floor() and body.velocity.z < -4.9, "%s: %s" % [page, body.velocity])
		body.free()


func test_the_ported_template_jumps_as_high_as_the_original() -> void:
	add_floor()
	var body := add_character(load("res://docs/godot-porting-0.gd").new())
	# The original moves by 4.5 m/s less 9.8 m/s² for each tick that has passed.
	var original := 0.0
	for tick in 28:
		original += (4.5 - 9.8 * tick / 60.0) / 60.0
	body.apex_reached.connect(func() -> void: near(body.position.y, original, 0.0005))
	body.set_jump(true)
	body.advance(1.0)
	near(original, 1.071, 0.0005)


func _open(path: String) -> Node:
	var scene: Node = load(path).instantiate()
	add_child(scene)
	Engine.max_fps = 0
	return scene


func _axis(axis: JoyAxis, value: float) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	return event


func _hold(event: InputEvent, count: int) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
	await ticks(count)
