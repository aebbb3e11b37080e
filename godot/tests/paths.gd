extends "res://tests/suite.gd"
## The same path at any rate, and the right one.

const OrdinaryBody := preload("res://arena/ordinary_body.gd")
const RATES: Array[int] = [30, 60, 144, 240]
const TICKS := 60


func test_a_run_with_walls_stairs_and_a_rocket_jump_is_the_same_at_any_rate() -> void:
	add_floor()
	add_block(Vector3(0, 10, 2.5), Vector3(200, 20, 1))
	add_block(Vector3(32, 10, 0), Vector3(1, 20, 200))
	for step in 8:
		add_block(Vector3(23 + 0.5 * step, 0, 0), Vector3(40, 0.2 * (step + 1), 200))
	var paths: Array[Array] = []
	for hz in RATES:
		paths.append(_play(hz, _rocket_jump))
	near(spread(paths), 0.0, 0.0, "spread")
	var end: Vector3 = _play(2, _rocket_jump)[-1]
	check(end == paths[0][-1])
	near(end.y, 0.8, 0.0001, "it ends up the stairs")
	near(end.x, 31.1, 0.0001, "and against the far wall")


func test_keys_alone_give_one_path_on_a_fixed_tick_too() -> void:
	add_floor()
	var spreads := await _race(_rocket_jump)
	check(spreads == [0.0, 0.0], str(spreads))
	figure("keys alone, spread of AnyhzBody3D: %.4f m; of CharacterBody3D: %.4f m" % spreads)


func test_a_walk_under_a_turning_mouse_is_nearly_the_same_at_any_rate() -> void:
	add_floor()
	var spreads := await _race(_turning_walk)
	near(spreads[0], 0.001, 0.0005, "AnyhzBody3D")
	near(spreads[1], 0.13, 0.005, "CharacterBody3D")
	figure("a turning mouse, spread of AnyhzBody3D: %.4f m; of CharacterBody3D: %.4f m" % spreads)


func test_it_climbs_higher_steps_than_a_character_body() -> void:
	add_floor()
	var highest := [0, 0]
	for centimeters in range(5, 50, 5):
		var step := add_block(Vector3(52, 0, 0), Vector3(100, centimeters / 50.0, 9))
		await ticks(2)
		var ends := [_play(TICKS, _plain_walk)[-1], (await _play_rival(TICKS, _plain_walk))[-1]]
		for index in 2:
			if ends[index].x > 9.0:
				highest[index] = centimeters
		step.free()
	check(highest == [35, 10], str(highest))
	figure("highest step, of AnyhzBody3D: %d cm; of CharacterBody3D: %d cm" % highest)


func test_the_cases_with_known_answers_hold() -> void:
	var cases: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("tests/cases.json"))
	check(cases.size() == 15)
	for case_name: String in cases:
		var answer: Dictionary = cases[case_name]
		var tolerance: float = answer.tolerance
		var landings: Array[float] = []
		var body := await _play_scenario(answer.scenario, landings)
		for axis in 3:
			if answer.position[axis] != null:
				near(body.position[axis], answer.position[axis], tolerance, case_name)
		if answer.has("velocity"):
			near(body.velocity, vector(answer.velocity), tolerance, case_name)
		check(body.is_on_floor() == answer.get("grounded", body.is_on_floor()), case_name)
		var expected: Array = answer.get("landings", landings)
		check(landings.size() == expected.size(), case_name)
		for index in mini(landings.size(), expected.size()):
			near(landings[index], expected[index], tolerance, case_name)
		clear()


func test_a_ride_on_a_swaying_platform_differs_little_between_tick_rates() -> void:
	var paths: Array[Array] = []
	for hz in RATES:
		Engine.physics_ticks_per_second = hz
		await ticks(2)
		paths.append(await _ride(AnyhzBody3D.new(), hz))
		near(paths[-1][-1], Vector3.RIGHT * 8.0, 0.01, "at %d Hz" % hz)
	Engine.physics_ticks_per_second = TICKS
	near(spread(paths), 0.0, 0.001, "spread")


## Up the stairs along a wall, a rocket jump, a glide into another wall, and a turn along it.
func _rocket_jump(body: Node3D, start: float, _end: float) -> void:
	body.set_walk(Vector3(0.8, 0, 0.6) if start < 2.5 else Vector3(0.6, 0, -0.8))
	if start == 1.5:
		body.add_impulse(Vector3(22, 14, -6))
	body.set_jump(start >= 2.0 and start < 3.0)


## Half a turn a second, with a weave on top.
func _turning_walk(body: Node3D, _start: float, end: float) -> void:
	var yaw := smoothstep(0.0, 0.5, end) * (PI * end + 0.5 * sin(TAU * end))
	body.steer(Vector2.UP, yaw)


func _plain_walk(body: Node3D, _start: float, _end: float) -> void:
	body.set_walk(Vector3.RIGHT)


## The spread over the frame rates of our body, and of the usual one.
func _race(give_input: Callable) -> Array[float]:
	var exact: Array[Array] = []
	var ordinary: Array[Array] = []
	await ticks(2)
	for hz in RATES:
		exact.append(_play(hz, give_input))
		ordinary.append(await _play_rival(hz, give_input))
	return [spread(exact), spread(ordinary)]


## The place at every sixth of a second for five seconds, with input given once a frame.
func _play(hz: int, give_input: Callable) -> Array[Vector3]:
	var body := add_body()
	var path: Array[Vector3] = []
	for frame in 5 * hz:
		give_input.call(body, float(frame) / hz, (frame + 1.0) / hz)
		body.advance(1.0 / hz)
		if (frame + 1) * 6 % hz == 0:
			path.append(body.position)
	body.free()
	return path


## The same for the usual set-up: each frame reads its input, and then runs the ticks that are due.
func _play_rival(hz: int, give_input: Callable) -> Array[Vector3]:
	var body := add_character(OrdinaryBody.new())
	var path: Array[Vector3] = []
	var tick := 0
	for frame in 5 * hz:
		give_input.call(body, float(frame) / hz, (frame + 1.0) / hz)
		while (tick + 1) * hz <= (frame + 1) * TICKS:
			tick += 1
			await ticks(1)
			body.step(1.0 / TICKS)
		if (frame + 1) * 6 % hz == 0:
			path.append(body.position)
	body.free()
	return path


## Walks 8 m along a platform that sways and bobs, and gives its place on it six times a second.
func _ride(body: Node3D, hz: int) -> Array[Vector3]:
	var path: Array[Vector3] = []
	var platform := add(
		AnimatableBody3D.new(), box(Vector3(30, 1, 30)), Vector3.ZERO, Vector3.DOWN / 2
	)
	add_character(body)
	for frame in 5 * hz:
		await ticks(1)
		var time := float(frame) / hz
		platform.position = Vector3(2, 0.5, 1) * (1.0 - cos(TAU * minf(time / 2.0, 2.0)))
		body.set_walk(Vector3.RIGHT if time >= 1.0 and time < 2.0 else Vector3.ZERO)
		body.advance(1.0 / hz)
		if (frame + 1) * 6 % hz == 0:
			path.append(body.position - platform.position)
	clear()
	return path


func _play_scenario(scenario: Dictionary, landings: Array[float]) -> AnyhzBody3D:
	var moving := _build(scenario)
	var start: Dictionary = scenario.get("start", {})
	var body := add_body()
	body.tuning = AnyhzTuning.new()
	body.tuning.ground_pushback = scenario.tuning.ground.pushback
	body.landed.connect(func(_speed: float) -> void: landings.append(body.get_event_time()))
	# Godot learns a platform's velocity by seeing it move, so it starts a tick early.
	await _tick(moving)
	await _tick(moving)
	var inputs: Array = scenario.get("input", []).duplicate()
	var placed := false
	while body.get_time() < scenario.duration - 1e-8:
		if not moving.is_empty():
			await _tick(moving)
		if not placed:
			placed = true
			body.teleport(
				vector(start.get("position", [0, 0, 0])), vector(start.get("velocity", [0, 0, 0]))
			)
		var end := minf(body.get_time() + 1.0 / 60.0, scenario.duration)
		while not inputs.is_empty() and inputs[0].at <= end:
			body.advance(maxf(inputs[0].at - body.get_time(), 0.0))
			_apply(body, inputs.pop_front())
		body.advance(maxf(end - body.get_time(), 0.0))
	return body


func _tick(moving: Dictionary) -> void:
	await ticks(1)
	for platform: Node3D in moving:
		platform.position += moving[platform] / 60.0


## Returns the velocity of each solid that moves.
func _build(scenario: Dictionary) -> Dictionary:
	var moving := {}
	if scenario.has("floor"):
		add_floor()
	for solid: Dictionary in scenario.solid:
		var body := AnimatableBody3D.new() if solid.has("velocity") else StaticBody3D.new()
		body.rotation_degrees = vector(solid.box.get("rotation_degrees", [0, 0, 0]))
		add(body, box(vector(solid.box.size)), vector(solid.box.center))
		if solid.has("velocity"):
			moving[body] = vector(solid.velocity)
	return moving


func _apply(body: AnyhzBody3D, input: Dictionary) -> void:
	if input.has("walk"):
		body.set_walk(Vector3(input.walk[0], 0, input.walk[1]))
	if input.has("jump"):
		body.set_jump(input.jump)
	if input.has("impulse"):
		body.add_impulse(vector(input.impulse))
