extends "res://tests/paced.gd"
## Where a rider is drawn, and what must not disturb it.


## Is advanced after the bodies, and so sees each frame as it is drawn.
class Watcher:
	extends Node

	var look: Callable

	func advance(_delta: float) -> void:
		look.call()


func test_a_rider_is_drawn_with_its_lift_with_physics_interpolation_on_or_off() -> void:
	for is_interpolated: bool in [false, true]:
		get_tree().physics_interpolation = is_interpolated
		for rate in RATES:
			for lift: Node3D in [AnimatableBody3D.new(), StaticBody3D.new()]:
				add(lift, box(Vector3(6, 2, 6)), Vector3.ZERO, Vector3.DOWN)
				var body := add_body()
				body.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
				var gaps := []
				var look := func() -> void:
					gaps.append(body.position.distance_to(lift.get_global_transform_interpolated().origin))
				var move := func(t: float) -> void: lift.position = Vector3(4, 10, 0) * _way(t)
				await play(rate, 1.6, [body, _add_watcher(look)], move)
				near(gaps.max(), 0.0, 0.001, "%s, %s, %d Hz" % [lift.get_class(), is_interpolated, rate])
				clear()
	get_tree().physics_interpolation = false


func test_a_hit_stop_shakes_no_rider_off() -> void:
	for rate in RATES:
		var ferry := add(AnimatableBody3D.new(), box(Vector3(6, 2, 6)), Vector3.ZERO, Vector3.DOWN)
		var body := add_body()
		body.left_floor.connect(check.bind(false, "it left the ferry at %d Hz" % rate))
		var frames := [0]
		var freeze := func() -> void:
			frames[0] += 1
			var is_frozen: bool = frames[0] - rate / 3 in range(9)
			Engine.time_scale = 0.0 if is_frozen else ENGINE_RATE / rate
		var move := func(t: float) -> void: ferry.position = Vector3(3, -2, 0) * clampf(t - 0.2, 0, 0.5)
		await play(rate, 1.5, [body, _add_watcher(freeze)], move)
		near(body.position, Vector3(1.5, -1, 0), 0.001, "%d Hz" % rate)
		clear()


func test_a_solid_that_bobs_beside_the_path_changes_no_bit() -> void:
	for rate in RATES:
		var states := []
		for height: float in [0.0, 1.0]:
			add_floor()
			var beside := add(AnimatableBody3D.new(), box(Vector3(60, 1, 0.5)), Vector3(20, 0.5, -0.7))
			var body := add_body()
			body.set_walk(Vector3.RIGHT)
			body.add_impulse(Vector3(9, 0, 0.1))
			var bob := func(t: float) -> void: beside.position.y = 0.5 + height * sin(7.0 * t)
			await play(rate, 1.0, [_add_watcher(body.advance.bind(1.0 / rate))], bob)
			# Only the saved state has every digit.
			states.append(JSON.parse_string(body.save_state().get_string_from_utf8()).values()[0].position)
			clear()
		check(states[0] == states[1] and states[0][0] > 7.0, "%s at %d Hz" % [states, rate])


func test_a_floor_whose_velocity_is_not_finite_carries_nothing() -> void:
	for bad: float in [NAN, INF]:
		var ground := add_floor()
		var body := add_body()
		body.left_floor.connect(check.bind(false, "it left the floor"))
		await play(45, 0.1, [body])
		ground.constant_linear_velocity = Vector3(bad, 0, 0)
		ground.constant_angular_velocity = Vector3(0, bad, 0)
		await play(45, 0.3, [body])
		near(body.position, Vector3.ZERO, 1e-6)
		near(body.velocity, Vector3.ZERO, 0.0)
		clear()


func _add_watcher(look: Callable) -> Watcher:
	var watcher := Watcher.new()
	watcher.look = look
	add_child(watcher)
	return watcher


## Out, straight back, and a stop, at unit speed.
func _way(time: float) -> float:
	return 0.5 - absf(clampf(time - 0.2, 0, 1) - 0.5)
