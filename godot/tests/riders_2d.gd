extends "res://tests/paced.gd"
## Riders on 2D solids that move: round and square, tuned in metres and in pixels.

const STANDING := Vector2(0, -7)


func test_a_lift_that_stops_and_turns_round_keeps_its_rider() -> void:
	for rate in RATES:
		for lift: Node2D in [AnimatableBody2D.new(), StaticBody2D.new(), CharacterBody2D.new()]:
			_add_slab(lift).get_child(0).one_way_collision = lift is AnimatableBody2D
			var riders := _add_riders(rate)
			var move := func(t: float) -> void: lift.position = Vector2(90, -320) * trip(t)
			await play(rate, 1.6, riders, move)
			for rider in riders:
				near(rider.position, STANDING, 0.03, "%s at %d Hz" % [lift, rate])
			clear()


func test_a_rider_keeps_its_spot_on_a_wheel_that_rocks() -> void:
	for rate in RATES:
		for wheel: Node2D in [AnimatableBody2D.new(), CharacterBody2D.new()]:
			var riders := _add_riders(rate)
			_add_wheel(wheel)
			await play(rate, 2.6, riders, func(t: float) -> void: wheel.rotation = trip(t / 1.6))
			for rider in riders:
				near(rider.position, STANDING, 0.1, "%s at %d Hz" % [wheel, rate])
			clear()


func test_a_wheel_that_turns_in_every_frame_tips_its_rider_off_the_same_way() -> void:
	var ends: Array[Array] = []
	for rate in RATES:
		_add_slab(StaticBody2D.new()).position.y = 120
		var riders := _add_riders()
		var turn := create_tween()
		turn.tween_interval(0.3)
		turn.tween_property(_add_wheel(CharacterBody2D.new()), "rotation", PI / 2, 3.0)
		await play(rate, 4.5, riders)
		for rider in riders:
			near(rider.position.y, 120 + STANDING.y, 0.001, "%d Hz" % rate)
		ends.append(riders.map(func(rider: Node2D) -> Vector2: return rider.position))
		clear()
	# Its turn is known only at frames, which moves the instant of the fall.
	near(spread(ends), 0.0, 2.0)


func test_a_standing_jump_comes_down_where_it_left() -> void:
	for rate in RATES:
		var platform := _add_slab(AnimatableBody2D.new())
		var riders := _add_riders()
		for rider in riders:
			rider.timer_ended.connect(rider.add_impulse.bind(Vector2.UP * 190).unbind(1))
			rider.start_timer("hop", 0.5)
		var move := func(t: float) -> void: platform.position.x = 200.0 * clampf(t - 0.2, 0, 1.2)
		await play(rate, 1.7, riders, move)
		for rider in riders:
			near(rider.position, STANDING + Vector2(240, 0), 0.15, "%d Hz" % rate)
		clear()


func test_a_hit_stop_shakes_no_rider_off() -> void:
	for rate in RATES:
		var platform := _add_slab(AnimatableBody2D.new())
		var riders := _add_riders(rate)
		var move := func(t: float) -> void: platform.position = Vector2(60, -30) * clampf(t - 0.2, 0, 1)
		get_tree().create_timer(0.6).timeout.connect(_freeze.bind(7))
		await play(rate, 2.0, riders, move)
		for rider in riders:
			near(rider.position, STANDING + Vector2(60, -30), 0.03, "%d Hz" % rate)
		clear()


func test_a_solid_that_bobs_overhead_changes_no_bit() -> void:
	for rate in RATES:
		var sums := []
		for height: float in [40.0, 4000.0]:
			_add_slab(StaticBody2D.new())
			var other := _add_slab(AnimatableBody2D.new())
			other.position.y = -height
			var riders := _add_riders(rate)
			for rider in riders:
				rider.set_walk(Vector2.RIGHT / 4)
			await play(rate, 1.0, riders, func(t: float) -> void: other.position.y = sin(7 * t) - height)
			sums.append(riders.map(func(rider: AnyhzBody2D) -> int: return rider.get_state_checksum()))
			clear()
		check(sums[0] == sums[1], "%d Hz" % rate)


func _freeze(frames: int) -> void:
	var usual := Engine.time_scale
	Engine.time_scale = 0.0
	for _frame in frames:
		await get_tree().process_frame
	Engine.time_scale = usual


## Four bodies that pass through each other. Given a rate, none may leave the floor.
func _add_riders(rate := 0) -> Array[AnyhzBody2D]:
	var riders: Array[AnyhzBody2D] = []
	var square := RectangleShape2D.new()
	square.size = Vector2(14, 14)
	var circle := CircleShape2D.new()
	circle.radius = 7.0
	for shape: Shape2D in [square, circle]:
		for is_in_pixels: bool in [false, true]:
			var rider: AnyhzBody2D = add_flat(AnyhzBody2D.new(), shape, STANDING)
			rider.collision_layer = 0
			if is_in_pixels:
				rider.pixels_per_meter = 1.0
				rider.tuning = AnyhzTuning.new()
				for setting: String in ["gravity", "terminal_velocity", "ground_speed", "air_speed"]:
					rider.tuning.set(setting, 32.0 * rider.tuning.get(setting))
			if rate > 0:
				rider.left_floor.connect(check.bind(false, "it left the floor at %d Hz" % rate))
			riders.append(rider)
	return riders


## Its top is level with its origin.
func _add_slab(body: Node2D) -> Node2D:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(600, 20)
	add_flat(body, shape, Vector2.ZERO).get_child(0).position.y = 10
	return body


## A disc with a block on it, whose top is at zero.
func _add_wheel(body: Node2D) -> Node2D:
	var disc := CircleShape2D.new()
	disc.radius = 32.0
	var block := CollisionShape2D.new()
	block.shape = RectangleShape2D.new()
	block.position.y = -36
	add_flat(body, disc, Vector2(0, 46)).add_child(block)
	return body
