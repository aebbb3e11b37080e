extends "res://tests/paced.gd"
## Riders on solids that move.


func test_a_lift_that_stops_and_turns_round_keeps_its_rider() -> void:
	for rate in RATES:
		for lift: Node3D in [AnimatableBody3D.new(), StaticBody3D.new(), CharacterBody3D.new()]:
			add(lift, box(Vector3(6, 2, 6)), Vector3.ZERO, Vector3.DOWN)
			var body := add_body()
			body.left_floor.connect(check.bind(false, "it left the lift at %d Hz" % rate))
			await play(rate, 1.6, [body], func(t: float) -> void: lift.position.y = 10.0 * trip(t))
			near(body.position, Vector3.ZERO, 0.001, "%d Hz" % rate)
			clear()


func test_a_rider_keeps_its_spot_on_a_disc_and_learns_the_turn() -> void:
	for rate in RATES:
		var disc := add(AnimatableBody3D.new(), box(Vector3(20, 2, 20)), Vector3.DOWN)
		var body := add_body(Vector3(3, 0, 0))
		await play(rate, 2.5, [body], func(t: float) -> void: disc.rotation.y = clampf(t - 0.2, 0, 2))
		near(disc.to_local(body.position), Vector3(3, 1, 0), 0.001, "%d Hz" % rate)
		near(body.get_platform_turn(), 2.0, 0.001, "%d Hz" % rate)
		clear()


func test_a_standing_jump_comes_down_where_it_left() -> void:
	for rate in RATES:
		var platform := add(AnimatableBody3D.new(), box(Vector3(2, 2, 2)), Vector3.DOWN)
		var body := add_body()
		body.timer_ended.connect(func(_name: StringName) -> void: body.add_impulse(Vector3.UP * 6))
		body.start_timer("hop", 0.5)
		var move := func(t: float) -> void: platform.position.x = 6.0 * clampf(t - 0.2, 0, 1.2)
		await play(rate, 1.7, [body], move)
		near(body.position, Vector3(7.2, 0, 0), 0.005, "%d Hz" % rate)
		clear()


func test_a_body_that_appears_over_a_moving_platform_rides_it() -> void:
	for rate in RATES:
		var platform := add(AnimatableBody3D.new(), box(Vector3(4, 2, 4)), Vector3(-1, -1, 0))
		var move := func(t: float) -> void: platform.position.x = 3.0 * minf(t, 1.5) - 1.0
		var body := add_body(Vector3.UP * 0.04)
		var from := roundf(0.3 * rate) / rate
		await play(rate, 2.0, [body], move, from)
		# It lands at rest, and slips back by `speed / friction` as the platform takes it along.
		var carried := 3.0 * (1.5 - from - sqrt(0.004)) - 0.3
		near(body.position, Vector3(carried, 0, 0), 2.0 * 3.0 / 60.0, "two ticks, at %d Hz" % rate)
		clear()


func test_a_platform_that_teleports_or_is_freed_does_not_throw_its_rider() -> void:
	for is_freed: bool in [false, true]:
		add_block(Vector3(0, -3, 0), Vector3(20, 2, 20))
		var platform := add(AnimatableBody3D.new(), box(Vector3(4, 1, 4)), Vector3.DOWN / 2)
		var body := add_body()
		await play(45, 0.3, [body])
		if is_freed:
			platform.free()
		else:
			platform.position.x = 500.0
		await play(45, 1.0, [body])
		near(body.position, Vector3(0, -2, 0), 0.001)
		clear()


func test_a_platform_that_is_moved_in_every_frame_carries_at_its_true_speed() -> void:
	for rate in RATES:
		for ferry: Node3D in [StaticBody3D.new(), CharacterBody3D.new()]:
			add(ferry, box(Vector3(6, 2, 6)), Vector3.DOWN)
			var body := add_body()
			var speeds := []
			var note := func(x: float) -> void:
				ferry.position.x = x
				if x > 1.0 and x < 2.5:
					speeds.append(body.velocity.x)
			var tween := create_tween()
			tween.tween_interval(0.3)
			tween.tween_method(note, 0.0, 3.0, 1.0)
			await play(rate, 1.6, [body])
			near(Vector2(speeds.min(), speeds.max()), Vector2(3, 3), 0.001, "%d Hz" % rate)
			near(body.position, Vector3(3, 0, 0), 0.001, "%d Hz" % rate)
			clear()


func test_a_character_that_walks_into_it_does_not_shove_it() -> void:
	for rate in RATES:
		add_floor()
		var walker: CharacterBody3D = add_character(CharacterBody3D.new(), Vector3(-3, 0.01, 0))
		var body := add_body()
		var walk := func(_seconds: float) -> void:
			walker.velocity = Vector3.RIGHT * 6
			walker.move_and_slide()
		await play(rate, 0.8, [body], walk)
		near(body.position, Vector3.ZERO, 0.01, "%d Hz" % rate)
		clear()


func test_the_eye_glides_down_in_a_crouch() -> void:
	add_floor()
	var body := add_body()
	body.tuning = AnyhzTuning.new()
	body.tuning.eye_glide = 5.0
	near(body.get_eye_offset(), Vector3(0, 1.65, 0), 1e-6)
	body.set_crouch(true)
	body.advance(2.0)
	var resting := body.tuning.crouch_height - 0.15
	near(body.get_eye_offset().y, resting, 1e-4)
