extends "res://tests/suite.gd"
## The arena and the scripts in the docs, played through input events.


func test_every_script_compiles_with_its_types_declared() -> void:
	var folders: Array[String] = ["res://addons", "res://arena", "res://docs"]
	while folders:
		var folder: String = folders.pop_back()
		for inner in DirAccess.get_directories_at(folder):
			folders.append(folder.path_join(inner))
		for file in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				var script: GDScript = load(folder.path_join(file))
				check(script != null and script.can_instantiate(), file)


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
	for page: String in ["godot-recipes-0", "godot-porting-0"]:
		var body: AnyhzBody3D = load("res://docs/%s.gd" % page).new()
		body.add_child(Camera3D.new(), true)
		add_character(body, Vector3.UP)
		Input.action_press("ui_up")
		await ticks(90)
		Input.action_release("ui_up")
		check(body.is_on_floor() and body.velocity.z < -4.9, "%s: %s" % [page, body.velocity])
		body.free()


func test_the_recipes_jump_twice_throw_and_save() -> void:
	add_floor()
	var jumper := add_character(load("res://docs/godot-recipes-1.gd").new(), Vector3.LEFT * 9)
	jumper.unlock_double_jump()
	for height: float in [1.5, 1.0]:
		jumper.set_jump(false)
		jumper.set_jump(true)
		jumper.advance(sqrt(2.0 * height / 20.0))
	near(jumper.position.y, 2.5, 1e-4)

	add(Area3D.new(), box(Vector3.ONE), Vector3.ZERO).add_to_group("jump_pad")
	var thrown := add_character(load("res://docs/godot-recipes-2.gd").new(), Vector3.UP)
	await ticks(2)
	thrown.advance(sqrt(2.0 * 0.5 / 20.0) + 1.0)
	near(thrown.position.y, 10.5, 0.01)

	var saver := add_character(load("res://docs/godot-recipes-3.gd").new(), Vector3(9, 5, 0))
	saver.coins = 7
	check(saver.save_to("res://recipe.save"))
	saver.coins = 0
	saver.advance(1.0)
	check(saver.load_from("res://recipe.save") and saver.coins == 7 and saver.position.y == 5.0)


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
