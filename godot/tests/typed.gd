extends "res://tests/suite.gd"
## Under `advance`, what a `CharacterBody` has is true, and its settings act.


func test_code_that_knows_only_the_engines_class_reads_the_truth_on_a_random_course() -> void:
	var random := RandomNumberGenerator.new()
	for trial in 9:
		random.seed = trial
		add_floor()
		for _block in 25:
			var block := StaticBody3D.new()
			block.rotation = Vector3(random.randf() * (trial % 2), random.randf() * TAU, 0)
			var place := Vector3(random.randf_range(-9, 9), 0, random.randf_range(-9, 9))
			add(block, box(Vector3(3, random.randf_range(0.2, 2.0), 3)), place)
		var body := add_body(Vector3.UP * 4)
		var typed: CharacterBody3D = body
		var compare := func() -> void: check(typed.is_on_floor() == body.is_on_floor(), "in a signal")
		body.landed.connect(compare.unbind(1))
		body.left_floor.connect(compare)
		await ticks(2)
		for frame in 400:
			if frame % 25 == 0:
				var aim := Vector3(random.randf_range(-8, 8), 0, random.randf_range(-8, 8))
				body.set_walk(aim - body.position)
			body.set_jump(random.randf() < 0.02)
			body.advance(1.0 / 50)
			check(typed.is_on_floor() == body.is_on_floor(), "trial %d, frame %d" % [trial, frame])
		clear()


func test_a_typed_write_is_an_impulse_and_a_flipped_body_stays_flipped() -> void:
	add_flat(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2(0, 10))
	var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), RectangleShape2D.new(), Vector2.ZERO)
	var typed: CharacterBody2D = body
	body.scale.x = -1.0
	await ticks(2)
	body.advance(0.1)
	check(typed.is_on_floor())
	typed.velocity.y = -320.0
	body.advance(0.25)
	near(typed.velocity, Vector2(0, -160), 1e-4)
	check(not typed.is_on_floor() and typed.scale == Vector2(-1, 1) and typed.rotation == 0.0)


func test_slide_collisions_are_all_that_an_advance_touched() -> void:
	var ground := add_floor()
	var wall := add_block(Vector3(3.5, 0, 0), Vector3(1, 9, 90))
	var roof := add_block(Vector3(0, 3, 0), Vector3(9, 1, 90))
	var body := add_body()
	await ticks(2)
	body.set_walk(Vector3.RIGHT)
	for _frame in 10:
		body.advance(0.1)
	check(_colliders(body).has(wall) and _colliders(body).has(ground), str(_colliders(body)))
	body.set_walk(Vector3(1, 0, 1))
	body.advance(1.0)
	var hit := body.get_slide_collision(_colliders(body).find(wall))
	near(hit.get_normal(), Vector3.LEFT, 1e-3)
	near(hit.get_position().z, body.position.z, 0.05)
	var misses := 0
	for _frame in 200:
		body.advance(0.01)
		misses += int(not (_colliders(body).has(wall) and _colliders(body).has(ground)))
	check(misses == 0, "%d misses" % misses)
	body.set_walk(Vector3.LEFT)
	body.advance(0.2)
	body.advance(0.01)
	check(_colliders(body) == [ground], str(_colliders(body)))
	body.set_jump(true)
	body.advance(0.2)
	check(_colliders(body) == [roof] and not body.is_on_ceiling(), str(_colliders(body)))
	body.advance(0.01)
	check(body.get_last_slide_collision() == null)


func test_an_area_sees_it_come_once_however_it_jumps_and_crouches() -> void:
	add_floor()
	var area: Area3D = add(Area3D.new(), box(Vector3.ONE * 20), Vector3.ZERO)
	var body := add_body()
	var heard := []
	area.body_entered.connect(heard.append)
	area.body_exited.connect(heard.append)
	for tick in 120:
		await ticks(1)
		body.set_jump(tick % 50 == 0)
		body.set_crouch(tick % 20 > 9)
		body.advance(1.0 / 60)
	check(heard.count(body) == 1, str(heard))


func test_the_nodes_settings_act_in_both_moves_unless_the_tuning_says_otherwise() -> void:
	var slope := StaticBody3D.new()
	slope.rotation.z = deg_to_rad(55)
	add(slope, box(Vector3(200, 1, 200)), Vector3.ZERO, Vector3.DOWN / 2)
	await ticks(2)
	for trial: Array in [[45, 45, false], [60, 45, true], [60, 30, false], [45, 60, true]]:
		for is_exact: bool in [false, true]:
			var body := add_body(Vector3.UP * 0.5)
			body.floor_max_angle = deg_to_rad(trial[0])
			body.tuning = AnyhzTuning.new()
			body.tuning.max_slope_degrees = trial[1]
			for _move in 20:
				if is_exact:
					body.advance(1.0 / 60)
				else:
					body.velocity = Vector3.DOWN * 3
					body.move_and_slide()
			check(body.is_on_floor() == trial[2], "%s %s" % [trial, is_exact])
			near(body.floor_max_angle, deg_to_rad(trial[0]), 1e-6)
			body.free()


func test_a_floating_body_has_no_gravity_and_a_locked_axis_holds() -> void:
	var floating := add_body()
	floating.motion_mode = CharacterBody3D.MOTION_MODE_FLOATING
	var locked := add_body(Vector3.RIGHT * 5)
	locked.axis_lock_linear_z = true
	locked.set_walk(Vector3(1, 0, 1))
	for body: AnyhzBody3D in [floating, locked]:
		body.advance(1.0)
	check(floating.position == Vector3.ZERO and locked.position.z == 0.0 and locked.position.x > 6)


func _colliders(body: AnyhzBody3D) -> Array:
	var collider := func(index: int) -> Object: return body.get_slide_collision(index).get_collider()
	return range(body.get_slide_collision_count()).map(collider)
