extends "res://tests/suite.gd"
## The same path at any rate, and the right one.

const OrdinaryBody := preload("res://arena/ordinary_body.gd")
const RATES: Array[int] = [2, 30, 60, 144, 240]


func test_a_run_with_walls_stairs_and_a_rocket_jump_is_the_same_at_any_rate() -> void:
	add_floor()
	add_block(Vector3(0, 10, 2.5), Vector3(200, 20, 1))
	add_block(Vector3(32, 10, 0), Vector3(1, 20, 200))
	# Low enough for move_and_slide, which has no steps, to roll up.
	for step in 8:
		add_block(Vector3(23 + 0.5 * step, 0, 0), Vector3(40, 0.2 * (step + 1), 200))
	var exact: Array[Vector3] = []
	var ordinary: Array[Vector3] = []
	for hz in RATES:
		Engine.physics_ticks_per_second = hz
		await ticks(2)
		exact.append(await _play(add_body(), hz, get_tree().physics_frame))
		var rival := OrdinaryBody.new()
		rival.scales_by_delta = true
		ordinary.append(await _play(add_character(rival), hz, get_tree().physics_frame))
	Engine.physics_ticks_per_second = 60
	exact.append(await _play(add_body(), 144, get_tree().process_frame))
	near(exact[0].y, 0.8, 0.0001, "it ends up the stairs")
	near(exact[0].x, 31.1, 0.0001, "and against the far wall")
	near(_spread(exact), 0.0, 0.0001, "spread")
	figure("static run, spread of AnyhzBody3D: %f m" % _spread(exact))
	var spreads := [_spread(ordinary), _spread(ordinary.slice(1))]
	figure("static run, spread of move_and_slide: %.3f m, or %.3f m from 30 Hz" % spreads)


func test_the_cases_with_known_answers_hold() -> void:
	var cases: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("tests/cases.json"))
	check(cases.size() == 15)
	for case_name: String in cases:
		var answer: Dictionary = cases[case_name]
		var tolerance := maxf(0.01, answer.tolerance)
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


func test_a_ride_on_a_swaying_platform_differs_little_between_rates() -> void:
	var exact: Array[Array] = []
	var ordinary: Array[Array] = []
	for hz: int in RATES.slice(1):
		Engine.physics_ticks_per_second = hz
		await ticks(2)
		exact.append(await _ride(AnyhzBody3D.new(), hz))
		var rival := OrdinaryBody.new()
		rival.scales_by_delta = true
		ordinary.append(await _ride(rival, hz))
		near(exact[-1][-1], Vector3.RIGHT * 8.0, 0.01, "at %d Hz" % hz)
	Engine.physics_ticks_per_second = 60
	figure("platform, spread of AnyhzBody3D: %.3f m" % _widest_spread(exact))
	figure("platform, spread of move_and_slide: %.3f m" % _widest_spread(ordinary))


func _widest_spread(paths: Array[Array]) -> float:
	var widest := 0.0
	for index in paths[0].size():
		var places: Array[Vector3] = []
		for path in paths:
			places.append(path[index])
		widest = maxf(widest, _spread(places))
	return widest


func _spread(ends: Array[Vector3]) -> float:
	var widest := 0.0
	for one in ends:
		for other in ends:
			widest = maxf(widest, one.distance_to(other))
	return widest


func _step(body: Node3D, hz: int) -> void:
	body.advance(1.0 / hz)
	if body is OrdinaryBody:
		body.step(1.0 / hz)


## Up the stairs along a wall, a rocket jump, a glide into another wall, and a turn along it.
func _play(body: Node3D, hz: int, next_frame: Signal) -> Vector3:
	for frame in 5 * hz:
		await next_frame
		var time := float(frame) / hz
		body.set_walk(Vector3(0.8, 0, 0.6) if time < 2.5 else Vector3(0.6, 0, -0.8))
		if time == 1.5:
			body.add_impulse(Vector3(22, 14, -6))
		body.set_jump(time >= 2.0 and time < 3.0)
		_step(body, hz)
	var end := body.position
	body.free()
	return end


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
		_step(body, hz)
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
