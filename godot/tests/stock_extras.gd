extends "res://tests/suite.gd"
## What `move_and_slide` has on top of the engine's: stairs, signals, inputs and timers.

const TICK := 1.0 / 60.0

## The engine keeps a body within twice its margin of a surface.
const MARGIN := 0.002


func test_every_foot_climbs_stairs_at_its_own_speed_and_never_leaves_the_floor() -> void:
	var random := RandomNumberGenerator.new()
	for trial in 90:
		random.seed = trial
		var rise := random.randf_range(0.05, 0.34)
		var speed := Vector3(random.randf_range(1, 8), 0, random.randf_range(-2, 2))
		add_floor()
		for step in 4:
			add_block(Vector3(52 + 0.45 * step, 0, 0), Vector3(100, 2 * rise * (step + 1), 200))
		var body := add_body()
		if trial % 3 > 0:
			body.get_child(0).shape = _flat_foot(trial % 3 == 1)
		await ticks(2)
		_walk(body, Vector3.ZERO, 2)
		var heard := _listen(body, ["left_floor"])
		_walk(body, speed, ceili(5.0 / speed.x / TICK))
		var what := "trial %d, %f m at %s" % [trial, rise, speed]
		near(body.position.y, 4 * rise, MARGIN * 5, what)
		check(body.position.x > 4.5 and heard.is_empty(), "%s: %s %s" % [what, body.position, heard])
		clear()


func test_a_slow_start_climbs_a_step_of_triangles_with_any_margin() -> void:
	add_floor()
	var mesh := BoxMesh.new()
	mesh.size = Vector3(20, 0.5, 20)
	add(StaticBody3D.new(), mesh.create_trimesh_shape(), Vector3(10.5, 0, 0))
	await ticks(2)
	for margin: float in [0.001, 0.04]:
		for shape: Shape3D in [null, _flat_foot(false)]:
			var body := add_body()
			body.safe_margin = margin
			if shape:
				body.get_child(0).shape = shape
			for _move in 120:
				_walk(body, Vector3.RIGHT * minf(body.velocity.x + 3.0 * TICK, 2.0), 1)
			near(body.position.y, 0.25, 2.0 * margin, "%s at %f" % [shape, margin])
			body.free()


func test_a_flat_body_climbs_a_step_and_stops_at_a_wall() -> void:
	for shape: Shape2D in [CapsuleShape2D.new(), RectangleShape2D.new()]:
		add_flat(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2.ZERO)
		for block: Vector2 in [Vector2(50, 6), Vector2(100, 30)]:
			var rectangle := RectangleShape2D.new()
			rectangle.size = Vector2(400, 2 * block.y)
			add_flat(StaticBody2D.new(), rectangle, Vector2(block.x + 200, 0))
		var half := shape.get_rect().size / 2
		var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), shape, Vector2(0, -half.y))
		await ticks(2)
		for _move in 90:
			body.velocity = Vector2(100, body.velocity.y + 980 * TICK)
			body.move_and_slide()
		near(body.position, Vector2(100, -6) - half, 0.25)
		clear()


func test_it_rests_on_the_edge_of_a_step_and_does_not_climb_a_crate() -> void:
	add_floor()
	add_block(Vector3(3, 0, 0), Vector3(4, 0.6, 4))
	var crate: RigidBody3D = add(RigidBody3D.new(), box(Vector3(2, 0.3, 2)), Vector3(2, 0.15, 9))
	crate.freeze = true
	var bodies := [add_body(), add_body(Vector3.BACK * 9)]
	await ticks(2)
	for body: AnyhzBody3D in bodies:
		_walk(body, Vector3.RIGHT, 42)
	var perch: Vector3 = bodies[0].position
	_walk(bodies[0], Vector3.ZERO, 30)
	check(perch.y > 0.1 and bodies[0].is_on_floor(), str(perch))
	near(bodies[0].position, perch, 0.01)
	near(bodies[1].position.y, 0.0, MARGIN)


func test_it_emits_the_signals_of_a_jump_a_wall_a_zone_and_a_timer() -> void:
	add_floor()
	add_block(Vector3(3.5, 0, 0), Vector3(1, 40, 40))
	add(Area3D.new(), box(Vector3(0.1, 9, 9)), Vector3(1, 0, 0))
	var body := add_body()
	var signals := ClassDB.class_get_signal_list("AnyhzBody3D", true)
	var heard := _listen(body, signals.map(func(it: Dictionary) -> String: return it.name))
	await ticks(2)
	_walk(body, Vector3.ZERO, 2)
	body.start_timer(&"fuse", 0.51)
	_walk(body, Vector3.RIGHT * 4, 60)
	body.set_jump(true)
	near(body.velocity.y, sqrt(60.0), 1e-5)
	_walk(body, Vector3.LEFT, 50)
	var expected := ["zone_entered", "zone_exited", "timer_ended", "collided", "jumped"]
	check(heard == expected + ["left_wall", "apex_reached", "landed"], str(heard))
	near(body.get_time(), 112 * TICK, 1e-6)


func test_a_jump_has_its_buffer_coyote_time_and_cut() -> void:
	add_block(Vector3(0, -0.5, 0), Vector3(2, 1, 2))
	var body := add_body(Vector3.UP * 0.05)
	body.tuning = AnyhzTuning.new()
	body.tuning.jump_cut = 0.5
	await ticks(2)
	_walk(body, Vector3.ZERO, 1)
	body.set_jump(true)
	check(body.velocity.y < 0.0)
	_walk(body, Vector3.ZERO, 4)
	var rise := body.velocity.y
	body.set_jump(false)
	check(rise > 7.0 and is_equal_approx(body.velocity.y, rise / 2))
	_walk(body, Vector3.ZERO, 60)
	while body.is_on_floor():
		_walk(body, Vector3.RIGHT * 5, 1)
	_walk(body, Vector3.ZERO, 5)
	check(body.is_jump_ready())
	_walk(body, Vector3.ZERO, 2)
	check(not body.is_jump_ready())


func test_a_dash_and_an_impulse_add_to_the_velocity() -> void:
	var body := add_body()
	await ticks(1)
	body.move_and_slide()
	body.velocity = Vector3(1, 2, 3)
	body.add_impulse(Vector3.UP)
	for _press in 2:
		body.dash(Vector3.RIGHT)
	near(body.velocity, Vector3(26, 3, 3), 1e-5)
	var heard := _listen(body, ["dashed"])
	body.move_and_slide()
	check(heard == ["dashed"])


func test_landed_and_left_floor_alternate_as_the_two_kinds_of_move_take_turns() -> void:
	add_floor()
	var body := add_body()
	var heard := _listen(body, ["jumped", "left_floor", "landed"])
	var random := RandomNumberGenerator.new()
	random.seed = 25
	await ticks(2)
	body.advance(TICK)
	for _turn in 300:
		match random.randi() % 8:
			0:
				body.set_jump(true)
				body.set_jump(false)
			1:
				body.velocity.y = 3.0
			2:
				body.teleport(Vector3.UP * (random.randi() % 2))
		var moves := random.randi_range(1, 12)
		if random.randf() < 0.5:
			body.advance(moves * TICK)
		else:
			_walk(body, Vector3.ZERO, moves)
		check(body.is_on_floor() == (heard.is_empty() or heard[-1] == "landed"), str(heard.slice(-4)))
	var story := " ".join(heard)
	check(heard.size() > 50 and not "landed landed" in story and not "floor left" in story, story)


func test_it_stands_up_only_where_there_is_room() -> void:
	add_floor()
	add_block(Vector3(2, 1.7, 0), Vector3(2, 1, 9))
	var body := add_body()
	await ticks(2)
	body.set_crouch(true)
	_walk(body, Vector3.RIGHT * 2, 60)
	body.set_crouch(false)
	_walk(body, Vector3.ZERO, 5)
	check(body.is_crouching() and body.position.x > 1.9)
	_walk(body, Vector3.RIGHT * 2, 60)
	check(not body.is_crouching() and body.get_floor_collider() == get_child(0))


func test_it_drops_through_a_one_way_floor_alone() -> void:
	for is_one_way: bool in [false, true]:
		var plank := add_flat(StaticBody2D.new(), RectangleShape2D.new(), Vector2(0, 20))
		plank.get_child(0).one_way_collision = is_one_way
		var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), RectangleShape2D.new(), Vector2.ZERO)
		await ticks(2)
		for move in 40:
			body.velocity.y += 980 * TICK
			body.move_and_slide()
			if move == 9:
				body.drop_through()
		check(body.position.y > 50 if is_one_way else body.is_on_floor(), str(body.position))
		clear()


func test_a_tuning_from_a_script_jumps_and_walks_as_the_script_does() -> void:
	for falls_at_once: bool in [false, true]:
		add_floor()
		var stock: CharacterBody3D = add_character(CharacterBody3D.new(), Vector3.BACK * 5)
		var body := add_body()
		body.tuning = AnyhzTuning.from_script(6.0, 7.0, 15.0, 1.0, falls_at_once)
		await ticks(2)
		body.set_walk(Vector3.RIGHT)
		body.set_jump(true)
		stock.velocity = Vector3(6, 7, 0)
		for move in 50:
			if move > 0 or falls_at_once:
				stock.velocity.y -= 15.0 * TICK
			stock.move_and_slide()
			body.advance(TICK)
			near(body.position + Vector3.BACK * 5, stock.position, MARGIN * 1.5)
		clear()


## The usual script. Each move takes a tick's time, though they are all made in one.
func _walk(body: AnyhzBody3D, speed: Vector3, moves: int) -> void:
	for _move in moves:
		var fall := 0.0 if body.is_on_floor() else 20.0 * TICK
		body.velocity = speed + Vector3.UP * (body.velocity.y - fall)
		body.move_and_slide()


func _flat_foot(is_round: bool) -> Shape3D:
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 0.4
	cylinder.height = 1.8
	return cylinder if is_round else box(Vector3(0.8, 1.8, 0.8))


func _listen(body: Node, names: Array) -> Array:
	var heard := []
	for event: Dictionary in body.get_signal_list():
		if event.name in names:
			var note := func() -> void: heard.append(event.name)
			body.connect(event.name, note.unbind(event.args.size()) if event.args else note)
	return heard
