extends "res://tests/suite.gd"
## A script's own moves, at their instants.

const RATES: Array[int] = [30, 60, 144, 240]

var _documented: GDScript = load("res://docs/moves-0.gd")


func test_a_hop_from_landed_meets_no_friction() -> void:
	add_floor()
	for hz in RATES:
		var body := add_body()
		body.tuning = AnyhzTuning.new()
		body.tuning.air_friction = 0.0
		body.landed.connect(func(_speed: float) -> void: body.velocity.y = 7.0)
		body.velocity = Vector3(0, 7, -10)
		_play(body, 5, hz)
		near(body.position, Vector3(0, 0.6, -50), 1e-5, "at %d Hz" % hz)
		body.free()


func test_a_timer_ends_a_dash_in_2d_by_a_property_of_the_tuning() -> void:
	for hz in RATES:
		var body := add_flat(AnyhzBody2D.new(), CircleShape2D.new(), Vector2.ZERO)
		body.top_down = true
		body.tuning = AnyhzTuning.new()
		body.tuning.ground_friction = 0.0
		body.timer_ended.connect(func(_name: StringName) -> void: body.tuning.ground_friction = 40.0)
		body.velocity = Vector2(0, 600)
		body.start_timer(&"dash", 0.13)
		_play(body, 1, hz)
		near(body.position, Vector2(0, 600 * 0.13 + 600 / 40.0), 1e-4, "at %d Hz" % hz)
		body.free()


func test_the_moves_in_the_docs_take_one_path_under_a_turning_mouse() -> void:
	add_floor()
	for side: int in [-1, 1]:
		add_block(Vector3(3.5 * side, 9, 0), Vector3(1, 18, 200))
	var paths: Array[Array] = []
	for hz in RATES:
		var body := add_character(_documented.new())
		body.set_process(false)
		var heard := []
		body.left_wall.connect(func() -> void: heard.append(body.velocity))
		body.apex_reached.connect(func() -> void: heard.append(body.air_jumps))
		body.landed.connect(func(_speed: float) -> void: body.call("_jump"))
		var path := []
		for frame in 4 * hz:
			var sixth := floori(frame * 6.0 / hz)
			var time := (frame + 1.0) / hz
			_press("ui_up", true)
			_press("ui_focus_next", sixth == 2)
			_press("ui_accept", sixth in [4, 6, 9, 12])
			body.rotation.y = 0.8 * (1.0 - cos(2.0 * time)) * smoothstep(0.0, 0.5, time)
			body.call("_process", 1.0 / hz)
			if (frame + 1) * 6 % hz == 0:
				path.append(body.position)
		var wall_jumps := heard.filter(func(it: Variant) -> bool: return it is Vector3 and it.y > 7.9)
		check(0 in heard and not wall_jumps.is_empty(), "it uses every move: %s" % [heard])
		paths.append(path)
		body.free()
	_press("ui_up", false)
	near(spread(paths), 0.0, 0.001, "spread")
	figure("hop, dash and wall jump under a turning mouse, spread: %.5f m" % spread(paths))


func test_walls_ceilings_and_slopes_can_be_read_at_their_instants() -> void:
	add_floor()
	add_block(Vector3(1.9, 5, 0), Vector3(1, 10, 9))
	add_block(Vector3(0, 3.3, 0), Vector3(9, 1, 9))
	var body := add_body()
	var heard := []
	body.left_wall.connect(func() -> void: heard.append(body.position.x))
	body.collided.connect(
		func(_solid: Object, _point: Vector3, _normal: Vector3, _speed: float) -> void:
			heard.append([body.is_on_wall(), body.is_on_ceiling()])
	)
	body.set_walk(Vector3.RIGHT)
	body.advance(1.0)
	body.set_walk(Vector3.ZERO)
	body.advance(1.0)
	check(body.is_on_wall() and body.get_wall_normal() == Vector3.LEFT)
	body.velocity = Vector3(-2, 9, 0)
	body.advance(1.0)
	check(heard.size() == 3 and heard[0] == [true, false] and heard[2] == [false, true], str(heard))
	near(heard[1], 0.995, 1e-5)

	add_block(Vector3(50, 0, 0), Vector3(60, 1, 9)).rotation.z = 0.5
	await ticks(2)
	body.teleport(Vector3(51, 3, 0))
	body.set_walk(Vector3.RIGHT)
	body.advance(2.0)
	near(body.get_floor_angle(), 0.5, 1e-6)
	near(body.get_real_velocity(), Vector3(8, 8 * tan(0.5), 0), 1e-4)
	check(body.get_platform_velocity() == Vector3.ZERO and body.get_wall_normal() == Vector3.ZERO)


func test_a_restored_state_has_its_timer_and_its_tuning() -> void:
	add_floor()
	var body := add_character(_documented.new())
	body.set_walk(Vector3.RIGHT)
	body.set_button(&"dash", true)
	body.advance(0.05)
	var saved := [body.save_state(), body.state]
	body.advance(0.95)
	near(body.position.x, 20 * 0.13 + 8 * 0.87, 1e-5)
	var fresh := add_character(_documented.new(), Vector3.BACK * 9)
	for restored: AnyhzBody3D in [body, fresh]:
		restored.collision_layer = 0
		restored.restore_state(saved[0])
		restored.set("state", saved[1])
		near(restored.get_timer_left(&"state"), 0.08, 1e-9)
		check(restored.is_button_held(&"dash"))
		restored.advance(0.95)
		near(restored.position.x, 20 * 0.13 + 8 * 0.87, 1e-5)


func test_a_handler_that_loops_or_advances_is_one_error() -> void:
	var body := add_body()
	var again := func(_name: StringName) -> void: body.start_timer(&"again", 0.0)
	body.timer_ended.connect(again)
	body.start_timer(&"again", 0.5)
	expect_error("advance: over 256 events came within a millisecond")
	body.advance(1.0)
	body.timer_ended.disconnect(again)
	body.timer_ended.connect(func(_name: StringName) -> void: body.advance(5.0))
	body.start_timer(&"within", 0.5)
	expect_error("advance: it is already advancing")
	body.advance(1.0)
	near(body.position.y, -40.0, 1e-5)


func test_a_handler_can_end_the_frame() -> void:
	var endings: Array[Callable] = [
		func(body: AnyhzBody3D, _start: PackedByteArray) -> void: body.queue_free(),
		func(body: AnyhzBody3D, _start: PackedByteArray) -> void: remove_child(body),
		func(body: AnyhzBody3D, start: PackedByteArray) -> void: body.restore_state(start),
	]
	for index in endings.size():
		var body := add_body()
		var start := body.save_state()
		body.timer_ended.connect(func(_name: StringName) -> void: endings[index].call(body, start))
		body.start_timer(&"end", 0.5)
		body.advance(1.0)
		near(body.get_time(), [0.5, 0.5, 0.0][index], 0.0)
		body.free()


func test_a_handler_that_frees_the_level_with_the_body_in_it_crashes_nothing() -> void:
	var body := add_body()
	var level := Node3D.new()
	add_child(level)
	body.reparent(level)
	body.timer_ended.connect(func(_name: StringName) -> void: level.free())
	body.start_timer(&"end", 0.5)
	expect_error("was freed or unreferenced while a signal is being emitted")
	body.advance(1.0)
	check(not is_instance_valid(body))


func test_the_arsenal_takes_a_change_from_a_signal_at_its_instant() -> void:
	add_floor()
	for hz: int in [2, 31, 240]:
		var arsenal := AnyhzArsenal3D.new()
		add_child(arsenal)
		var body := add_body(Vector3.UP * 0.625)
		arsenal.player = body
		var times: Array[float] = []
		body.timer_ended.connect(func(_name: StringName) -> void: check(false, "a hidden timer"))
		body.landed.connect(func(_speed: float) -> void: arsenal.set_firing(true))
		arsenal.shot.connect(func(_from: Vector3, _to: Vector3) -> void: times.append(body.get_time()))
		for _frame in hz:
			arsenal.advance(1.0 / hz)
		check(times.size() == 8, str(times))
		for index in times.size():
			near(times[index], 0.25 + 0.1 * index, 1e-7)
		body.free()


func test_the_arsenal_keeps_a_change_from_a_player_of_another_class() -> void:
	var script := GDScript.new()
	script.source_code = """extends CharacterBody3D
signal advanced
func advance(_delta: float) -> void: advanced.emit()
func add_impulse(_impulse: Vector3) -> void: pass"""
	script.reload()
	var arsenal := AnyhzArsenal3D.new()
	add_child(arsenal)
	arsenal.player = add_character(script.new())
	arsenal.player.connect("advanced", func() -> void: arsenal.blast_radius = 3.0)
	arsenal.advance(0.1)
	check(arsenal.blast_radius == 3.0)


func _play(body: Node, seconds: int, hz: int) -> void:
	for _frame in seconds * hz:
		body.advance(1.0 / hz)


func _press(action: String, held: bool) -> void:
	if held:
		Input.action_press(action)
	else:
		Input.action_release(action)
