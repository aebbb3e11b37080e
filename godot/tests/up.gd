extends "res://tests/both.gd"
## Bodies whose up is not y.

const Curves := preload("res://arena/curves.gd")


func test_one_held_walk_goes_round_a_planet_the_same_at_any_rate() -> void:
	for flat: bool in [false, true]:
		is_flat = flat
		var sums := {}
		ball("StaticBody", 0, -10, 10)
		_field(ball("Area", 0, -10, 30), at(0, 0), true)
		for rate: int in [20, 50, 125]:
			var body := _feeler(0, 0)
			body.left_floor.connect(check.bind(false, "it left the planet"))
			walk(body, 1)
			for _frame in 2 * rate:
				body.advance(1.0 / rate)
			var up := Vector2.DOWN.rotated(-walked(2.0) / 10.0)
			near(metres(body.position), up * 10.0 - Vector2(0, 10), 0.2)
			near(metres(body.up_direction).normalized(), up, 0.03)
			near(_own_up(body), up, 0.1, "it is drawn a little behind")
			sums[body.get_state_checksum()] = true
			body.free()
		check(sums.size() == 1)
		clear()


func test_up_direction_puts_it_on_the_ceiling_and_turns_the_node() -> void:
	for does_script_turn: bool in [false, true]:
		await each(_flip.bind(does_script_turn), [30, 100])


func test_a_node_that_starts_on_a_wall_stays_there() -> void:
	await each(_start_on_a_wall, [60])


func test_an_areas_gravity_acts_from_the_instant_that_it_is_entered() -> void:
	await each(_fall_into_a_field, [10, 45, 100])


func test_areas_combine_by_their_modes_and_are_felt_only_when_asked() -> void:
	var side := _field(slab("Area", 0, 50, 100, 100), Vector3.RIGHT, false)
	var body := add_body()
	body.advance(0.1)
	near(body.up_direction, Vector3.UP, 0.0)
	body.use_area_gravity = true
	body.advance(0.01)
	near(body.up_direction, Vector3.LEFT, 1e-6)
	side.gravity_space_override = Area3D.SPACE_OVERRIDE_COMBINE
	body.advance(0.01)
	near(body.up_direction, Vector3(-1, 1, 0).normalized(), 1e-6)
	_field(slab("Area", 0, 50, 100, 100), Vector3.BACK, false).priority = 1
	body.advance(0.01)
	near(body.up_direction, Vector3.FORWARD, 1e-6)
	body.collision_layer = 2
	body.advance(0.01)
	near(body.up_direction, Vector3.UP, 1e-6, "no area's mask has it")


func test_a_tilted_body_is_restored_and_predicted_and_refuses_a_bad_up() -> void:
	add_block(Vector3(5.5, 0, 0), Vector3(1, 40, 40))
	var body := add_body()
	body.up_direction = Vector3.LEFT
	near(body.predict_path(2.0)[-1].x, 5.0, 1e-5)
	body.advance(2.0)
	var state := body.save_compact_state()
	body.up_direction = Vector3.UP
	body.advance(2.0)
	body.restore_state(state)
	near(body.basis.y, Vector3.LEFT, 1e-5)
	expect_error("up must be a finite")
	body.up_direction = Vector3(NAN, 0, 0)
	body.advance(0.1)
	near(body.up_direction, Vector3.LEFT, 1e-6)
	near(body.position.x, 5.0, 1e-5)
	check(body.is_on_floor() and (body as CharacterBody3D).is_on_floor())


func test_the_2d_example_runs_its_loop_and_drops_off_when_it_stops() -> void:
	var scene: Node = load("res://addons/anyhz/example_2d/loop_2d.tscn").instantiate()
	add_child(scene)
	var body: AnyhzBody2D = scene.get_node("Runner")
	body.get_node("Controls").free()
	await ticks(2)
	body.advance(0.5)
	var falls := []
	body.left_floor.connect(falls.append.bind(1))
	body.steer(1.0)
	body.advance(2.2)
	check(falls.is_empty() and body.position.y < -190.0, "it is at %s" % body.position)
	near(body.up_direction, Vector2.DOWN, 1e-5)
	body.steer(0.0)
	body.advance(2.5)
	check(falls.size() == 1 and body.is_on_floor() and body.position.y > 150.0)


func test_the_arena_has_a_planet_and_a_loop() -> void:
	var arena: Node = load("res://arena/arena.tscn").instantiate()
	add_child(arena)
	arena.set_process(false)
	Engine.max_fps = 0
	var body: AnyhzBody3D = arena.get_node("Player/Exact")
	for start: Vector3 in [Curves.PLANET + Vector3.UP * 5, Curves.LOOP + Vector3.DOWN * 4.4]:
		body.teleport(start)
		body.set_walk(Vector3.ZERO)
		body.advance(0.5)
		body.set_walk(Vector3.FORWARD)
		var turn := 0.0
		for _frame in 42:
			var before := body.up_direction
			body.advance(0.1)
			turn += absf(before.signed_angle_to(body.up_direction, Vector3.RIGHT))
			check(body.is_on_floor(), "it fell at %s" % body.position)
		check(turn > TAU, "from %s, it went %s radians round" % [start, turn])


func test_a_body_that_is_put_under_another_up_turns_about_its_origin() -> void:
	for is_by_area: bool in [false, true]:
		await each(_appear.bind(is_by_area), [60])


func test_a_walk_that_is_set_under_move_and_slide_keeps_its_way_upside_down() -> void:
	await each(_switch, [60])


func test_a_node_that_is_given_a_whole_transform_stands_along_its_up() -> void:
	await each(_respawn, [60])
	await each(_start_at_the_south_pole, [60])


func test_a_copy_that_is_made_on_a_planet_stands_upright_elsewhere() -> void:
	await each(_copy, [60])


func _add_planet() -> void:
	slab("StaticBody", 0, 0, 100)
	ball("StaticBody", 0, 100, 10)
	_field(ball("Area", 0, 100, 20), at(0, 0), true)


func _respawn(_rate: int) -> void:
	_add_planet()
	var body := _feeler(10, 100)
	var upright: Variant = body.transform
	upright.origin = at(30, 0)
	body.rotation = PI / 2 if is_flat else Vector3(0, 0, -PI / 2)
	var on_the_equator: Variant = body.transform
	await ticks(2)
	for _trip in 2:
		body.transform = on_the_equator
		body.advance(2.0)
		near(metres(body.position), Vector2(10, 100), 1e-3, run)
		near(_own_up(body), Vector2(1, 0), 1e-4, run)
		body.transform = upright
		body.advance(2.0)
		near(metres(body.position), Vector2(30, 0), 1e-3, run)
		near(_own_up(body), Vector2(0, 1), 1e-4, run)


func _start_at_the_south_pole(_rate: int) -> void:
	_add_planet()
	var body := _feeler(0, 90)
	body.rotation = PI if is_flat else Vector3(0, 0, PI)
	var placed: Variant = body.transform
	await ticks(2)
	body.advance(1.0)
	near(metres(body.position), Vector2(0, 90), 1e-3, run)
	var side: Variant = body.transform.x if is_flat else body.basis.x
	near(side, placed.x if is_flat else placed.basis.x, 1e-4, run)


func _copy(_rate: int) -> void:
	_add_planet()
	var body := _feeler(0, 90)
	await ticks(2)
	body.advance(1.0)
	var copy := body.duplicate()
	body.free()
	add_child(copy)
	copy.advance(0.2)
	near(_own_up(copy), Vector2(0, -1), 1e-4, run)
	copy.teleport(at(30, 0))
	copy.advance(2.0)
	check(copy.is_on_floor(), run)
	near(_own_up(copy), Vector2(0, 1), 1e-4, run)


func _appear(_rate: int, is_by_area: bool) -> void:
	var body := _feeler(0, 0)
	body.get_child(0).position = at(0, 0)
	if is_by_area:
		_field(ball("Area", -5, 0, 20), at(0, 0), true)
	else:
		body.up_direction = at(0, -1)
	await ticks(2)
	body.advance(0.0001)
	near(metres(body.position), Vector2.ZERO, 1e-5, run)
	body.teleport(at(-5, -8))
	body.advance(0.0001)
	near(metres(body.position), Vector2(-5, -8), 1e-5, run)
	near(metres(body.up_direction).normalized(), Vector2(0, -1), 1e-5, run)
	body.teleport(at(50, 0))
	near(metres(body.position), Vector2(50, 0), 1e-5, run)


func _switch(_rate: int) -> void:
	slab("StaticBody", 0, 3, 100)
	var body := walker(0, 2)
	body.up_direction = at(0, -1)
	await ticks(2)
	body.advance(0.1)
	body.move_and_slide()
	walk(body, 1)
	body.advance(1.0)
	near(metres(body.position), Vector2(walked(1.0), 2), 0.01, run)


func _flip(rate: int, does_script_turn: bool) -> void:
	slab("StaticBody", 0, 0, 100)
	slab("StaticBody", 0, 7, 100)
	var body := walker(0, 0)
	body.advance(0.1)
	body.up_direction = at(0, -1)
	if does_script_turn:
		body.rotation = PI if is_flat else Vector3(0, 0, PI)
	for _frame in 2 * rate:
		walk(body, 1)
		body.advance(1.0 / rate)
	check(body.is_on_floor(), run)
	near(metres(body.position).y, 6.0, 1e-5, run)
	near(metres(body.velocity), Vector2(8, 0), 1e-3, run)
	near(_own_up(body), Vector2(0, -1), 1e-5, run)


func _start_on_a_wall(_rate: int) -> void:
	slab("StaticBody", 0.5, 20, 1, 40)
	var body := walker(0, 0)
	body.rotation = -PI / 2 if is_flat else Vector3(0, 0, PI / 2)
	body.up_direction = at(-1, 0)
	for _frame in 3:
		body.advance(0.02)
		check(body.is_on_floor(), run)
		near(metres(body.position), Vector2.ZERO, 1e-5, run)
		near(_own_up(body), Vector2(-1, 0), 1e-5, run)


func _fall_into_a_field(rate: int) -> void:
	var area := _field(slab("Area", 0, -2.5, 100, 100), at(0, -1).normalized(), false)
	area.gravity /= 4.0
	var body := _feeler(0, 0)
	for _frame in rate:
		body.advance(1.0 / rate)
	# Half a second at 20 m/s², and half at 5.
	near(metres(body.position).y, -2.5 - 5.0 - 0.625, 1e-5, run)


func _feeler(x: float, y: float) -> Node:
	var body := walker(x, y)
	body.use_area_gravity = true
	return body


func _field(area: Node, vector: Variant, is_point: bool) -> Node:
	area.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	area.gravity_point = is_point
	area.gravity_direction = vector
	return area


func _own_up(body: Node) -> Vector2:
	return metres(-body.transform.y if is_flat else body.basis.y).normalized()
