extends "res://tests/suite.gd"
## Input that is given with its time, by `call_at`.


func test_timed_input_takes_one_path_at_any_rate_alone_and_in_a_group() -> void:
	for is_grouped: bool in [false, true]:
		var ends: Array[Array] = []
		for rate: int in [1, 7, 30, 144]:
			add_floor()
			var body := add_body()
			var stepped: Node = body
			if is_grouped:
				stepped = AnyhzGroup.new()
				add_child(stepped)
				body.reparent(stepped)
			await ticks(2)
			_give_random_input(body)
			for _frame in rate * 3:
				stepped.call("advance", 1.0 / rate)
			check(body.position.length() > 1.0)
			ends.append([body.position])
			clear()
		near(spread(ends), 0.0, 1e-6)


func test_a_call_is_made_in_order_with_the_body_at_its_instant() -> void:
	add_floor()
	var body := add_body()
	await ticks(2)
	var seen: Array[Vector2] = []
	var look := func() -> void: seen.append(Vector2(body.get_time(), body.position.x))
	body.call_at(0.75, look)
	body.call_at(0.25, body.set_walk.bind(Vector3.RIGHT))
	body.call_at(-3.0, look)
	body.call_at(5.0, look)
	body.advance(1.0)
	body.clear_calls()
	body.advance(9.0)
	check(seen.size() == 2 and seen[0] == Vector2.ZERO)
	near(seen[1], Vector2(0.75, walked(0.5)), 1e-5)


func test_a_2d_body_takes_timed_input_too() -> void:
	var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), CircleShape2D.new(), Vector2.ZERO)
	body.top_down = true
	body.call_at(0.3, body.set_walk.bind(Vector2.DOWN))
	body.advance(1.0)
	near(body.position, Vector2.DOWN * walked(0.7) * body.pixels_per_meter, 1e-3)


func test_a_bad_call_is_refused_and_a_loop_ends() -> void:
	var body := add_body()
	expect_error("call_at: ")
	body.call_at(NAN, body.set_jump.bind(true))
	expect_error("the callable is not valid")
	body.call_at(0.0, Callable())
	var gone := Node.new()
	body.call_at(0.1, gone.get_name)
	gone.free()
	_call_again(body)
	expect_error("over 4096 calls")
	body.advance(1.0)
	near(body.get_time(), 1.0, 1e-9)
	body.call_at(1.5, body.queue_free)
	body.advance(1.0)
	near(body.get_time(), 1.5, 1e-9)


func _call_again(body: AnyhzBody3D) -> void:
	body.call_at(0.0, _call_again.bind(body))


func _give_random_input(body: AnyhzBody3D) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for nth in 40:
		var stick := Vector2.from_angle(random.randf() * PI)
		var calls: Array[Callable] = [
			body.steer.bind(stick, random.randf()),
			body.set_jump.bind(nth % 8 < 4),
			body.add_impulse.bind(Vector3(stick.x, 0, stick.y)),
			body.set_crouch.bind(nth % 3 == 0),
		]
		body.call_at(random.randf() * 3.0, calls[nth % 4])
