extends "res://tests/suite.gd"
## Ready-made moves and feels, as resources.

const RATES: Array[int] = [30, 60, 140, 240]


func test_a_wall_run_and_a_wall_jump_are_the_same_at_any_rate() -> void:
	add_block(Vector3(2.4, 25, 0), Vector3(2, 50, 200))
	for hz in RATES:
		var body := _runner()
		var heard := []
		body.move_started.connect(
			func(move: StringName) -> void: heard.append([move, body.get_time()])
		)
		body.timer_ended.connect(heard.append)
		_play(body, 1.1, hz)
		check(body.get_active_moves() == [&"wall_run"])
		body.set_jump(true)
		_play(body, 0.2, hz)
		near(body.position, Vector3(1 - 1.4, 19 + sqrt(60) * 0.2 - 0.4, 12.6), 1e-5)
		check(heard.size() == 2 and heard[1][0] == &"wall_jump", str(heard))
		near(heard[0][1], 0.1, 1e-6)
		body.free()


func test_states_and_predictions_carry_the_moves() -> void:
	add_block(Vector3(2.4, 25, 0), Vector3(2, 50, 200))
	var body := _runner()
	_play(body, 0.5, 60)
	var states := [body.save_state(), body.save_compact_state()]
	var path := body.predict_path(2.0)
	_play(body, 2.0, 60)
	var ended := [body.position, body.get_state_checksum()]
	check(path.size() == 61 and path[-1] == body.position, "%s" % path[-1])
	for state: PackedByteArray in states:
		check(body.restore_state(state) and body.get_active_moves() == [&"wall_run"])
		_play(body, 2.0, 240)
		check([body.position, body.get_state_checksum()] == ended)


func test_moves_can_be_tuned_and_taken_away_while_they_last() -> void:
	add_floor()
	var body := add_body()
	body.move_set = AnyhzMoves.new()
	body.move_set.sprint = AnyhzSprint.new()
	body.set_walk(Vector3.RIGHT)
	body.set_button(&"sprint", true)
	body.advance(2.0)
	near(body.velocity.x, 12.0, 1e-5)
	body.move_set.sprint.speed_scale = 2.0
	body.advance(2.0)
	near(body.velocity.x, 16.0, 1e-5)
	body.move_set = null
	body.advance(2.0)
	near(body.velocity.x, 8.0, 1e-5)


func test_a_standing_dash_goes_the_way_that_steer_faces() -> void:
	add_floor()
	var body := add_body()
	body.move_set = AnyhzMoves.new()
	body.move_set.dash = AnyhzDash.new()
	body.steer(Vector2.ZERO, PI / 2.0)
	body.set_button(&"dash", true)
	body.advance(0.15)
	near(body.position, Vector3.LEFT * 3.6, 1e-5)


func test_the_platformer_jumps_28_pixels() -> void:
	var ground := RectangleShape2D.new()
	ground.size = Vector2(400, 8)
	add_flat(StaticBody2D.new(), ground, Vector2(0, 4))
	var shape := RectangleShape2D.new()
	shape.size = Vector2(8, 11)
	var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), shape, Vector2(0, -5.5))
	body.pixels_per_meter = 8.0
	body.tuning = AnyhzTuning.from_feel(&"platformer")
	body.move_set = AnyhzMoves.from_feel(&"platformer")
	body.apex_reached.connect(func() -> void: near(-5.5 - body.position.y, 28.014, 0.001))
	body.set_jump(true)
	body.advance(0.5)


func test_the_files_of_feels_hold_the_presets() -> void:
	for feel: String in ["template", "strafe", "platformer"]:
		var path := "res://addons/anyhz/feels/%s_%%s.tres" % feel
		_check_same(load(path % "tuning"), AnyhzTuning.from_feel(feel))
		if feel != "template":
			_check_same(load(path % "moves"), AnyhzMoves.from_feel(feel))


func test_bad_settings_are_named_and_change_nothing() -> void:
	var dash := AnyhzDash.new()
	expect_error("AnyhzDash.speed: dash.speed must be at least 0")
	dash.speed = -1.0
	check(dash.speed == 24.0)
	expect_error('there is no feel "icy", only default, template')
	check(AnyhzTuning.from_feel(&"icy") == null)

	var body := add_body()
	body.move_set = AnyhzMoves.new()
	body.move_set.swim = AnyhzSwim.new()
	body.move_set.ladder = AnyhzLadder.new()
	body.move_set.ladder.layer = 2
	expect_error("swim cannot be combined with ladder")
	body.advance(0.5)
	body.advance(0.5)
	near(body.position.y, -10.0, 1e-5)


func test_two_edits_that_suit_each_other_work_in_either_order() -> void:
	add_floor()
	var edits := {"speed": 3.0, "end_speed": 2.0}
	for first: String in edits:
		var body := add_body()
		body.move_set = AnyhzMoves.new()
		body.move_set.slide = AnyhzSlide.new()
		body.move_set.slide.min_speed = 1.0
		body.move_set.slide.set(first, edits[first])
		if first == "speed":
			expect_error("keeps its last good setting: slide.end_speed must be at most 3")
		body.advance(0.5)
		for setting: String in edits:
			body.move_set.slide.set(setting, edits[setting])
		body.velocity = Vector3.RIGHT * 2.5
		body.set_crouch(true)
		body.advance(0.1)
		near(body.velocity.x, 3.0 * exp(-0.12), 1e-5, first)
		body.free()


func test_debug_drawing_changes_no_bit() -> void:
	add_block(Vector3(2.4, 25, 0), Vector3(2, 50, 200))
	var sums := []
	for is_drawn: bool in [false, true]:
		var body := _runner()
		if is_drawn:
			body.add_child(AnyhzDebug3D.new())
		for frame in 20:
			body.advance(0.05)
			await get_tree().process_frame
		sums.append(body.get_state_checksum())
		check(body.get_touches().size() == 1 and body.get_touches()[0].normal == Vector3.LEFT)
		body.free()
	check(sums[0] == sums[1])


## Meets the wall at 0.1 s, 20 m up.
func _runner() -> AnyhzBody3D:
	var body := add_body()
	body.tuning = AnyhzTuning.new()
	body.tuning.air_friction = 0.0
	body.tuning.air_pushback = 0.0
	body.move_set = AnyhzMoves.new()
	body.move_set.wall_run = AnyhzWallRun.new()
	body.move_set.wall_jump = AnyhzWallJump.new()
	body.teleport(Vector3(0, 20.1, 0), Vector3(10, 0, 6))
	body.set_walk(Vector3.BACK)
	return body


func _play(body: AnyhzBody3D, seconds: float, hz: int) -> void:
	for frame in roundi(seconds * hz):
		body.advance(1.0 / hz)


func _check_same(found: Variant, expected: Variant) -> void:
	if expected is Resource and found is Resource:
		for property: Dictionary in expected.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				_check_same(found.get(property.name), expected.get(property.name))
	elif expected is float:
		near(found, expected, 1e-9)
	else:
		check(found == expected, "%s is not %s" % [found, expected])
