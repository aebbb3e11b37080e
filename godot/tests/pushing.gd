extends "res://tests/paced.gd"
## Bodies that push rigid bodies, weigh on them, and nudge each other.

const GRAVITY := 9.8


func test_by_default_it_moves_nothing() -> void:
	add_floor()
	var crate := _add_crate(10.0, Vector3(1.5, 0.5, 0))
	var body := add_body()
	body.set_walk(Vector3.RIGHT)
	await play(45, 1.0, [body])
	near(crate.position.x, 1.5, 0.02)


func test_a_crate_takes_its_strength_at_any_rate() -> void:
	for rate in RATES:
		add_floor()
		var crate := _add_crate(150.0, Vector3(0.9, 0.5, 0), 0.0)
		var body := _add_pusher(0.0)
		var bumps := []
		body.collided.connect((func() -> void: bumps.append(body.get_time())).unbind(4))
		body.set_walk(Vector3.RIGHT)
		await play(rate, 1.0, [body])
		near(crate.linear_velocity.x, 600.0 / 150.0 * _pushed_for(rate), 4.1 * TICK, "%d Hz" % rate)
		near(body.velocity.x, 4.0, 0.25, "it keeps up at %d Hz" % rate)
		check(bumps.size() == 1, "it met the crate at %s, at %d Hz" % [bumps, rate])
		clear()


func test_a_flat_crate_does_too() -> void:
	for rate in RATES:
		var shape := RectangleShape2D.new()
		shape.size = Vector2(32, 32)
		var crate: RigidBody2D = add_flat(RigidBody2D.new(), shape, Vector2(26, 0))
		crate.mass = 150.0
		crate.gravity_scale = 0.0
		crate.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
		var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), CircleShape2D.new(), Vector2.ZERO)
		body.top_down = true
		body.push_tuning = AnyhzPush.new()
		body.set_walk(Vector2.RIGHT)
		await play(rate, 1.0, [body])
		near(crate.linear_velocity / 32, Vector2(4, 0) * _pushed_for(rate), 4.1 * TICK, "%d Hz" % rate)
		clear()


func test_friction_holds_a_heavy_crate_and_a_light_one_goes_at_walking_speed() -> void:
	for mass: float in [1.0, 400.0]:
		add_floor()
		var crate := _add_crate(mass, Vector3(0.9, 0.5, 0), 0.5)
		var body := _add_pusher(80.0)
		body.set_walk(Vector3.RIGHT / 2)
		await play(75, 1.5, [body])
		near(crate.linear_velocity.x, 4.0 if mass == 1.0 else 0.0, 0.2, "%d kg" % mass)
		near(crate.position.x - body.position.x, 0.9, 0.1, "%d kg" % mass)
		clear()


func test_a_collision_shares_its_momentum() -> void:
	for rate in RATES:
		add_floor()
		var crate := _add_crate(20.0, Vector3(3, 0.5, 0), 0.0)
		var body := _add_pusher(80.0)
		body.tuning = AnyhzTuning.new()
		body.tuning.ground_friction = 0.0
		body.add_impulse(Vector3.RIGHT * 10)
		await play(rate, 0.8, [body])
		near(crate.linear_velocity.x, 8.0, 0.1, "the crate at %d Hz" % rate)
		near(body.velocity.x, 8.0, 0.1, "the body at %d Hz" % rate)
		clear()


func test_move_and_slide_pushes_too() -> void:
	add_floor()
	var crate := _add_crate(150.0, Vector3(0.9, 0.5, 0), 0.0)
	var body := _add_pusher(0.0)
	for _tick in 60:
		await ticks(1)
		body.velocity = Vector3(2, -1, 0)
		body.move_and_slide()
	near(crate.linear_velocity.x, 2.0, 0.02)


func test_it_weighs_what_a_rigid_body_of_its_mass_does() -> void:
	for rate in RATES:
		# A raft on a spring, which is critically damped.
		var raft := _add_crate(100.0, Vector3(0, -0.5, 0))
		var body := _add_pusher(80.0)
		var spring := func(_time: float) -> void:
			var lift := -10000.0 * (raft.position.y + 0.5) - 2000.0 * raft.linear_velocity.y
			raft.apply_central_force(Vector3.UP * (100.0 * GRAVITY + lift))
		await play(rate, 1.5, [body], spring)
		near(body.position.y, -80.0 * GRAVITY / 10000.0, 0.002, "%d Hz" % rate)
		clear()


func test_a_light_crate_bears_it_and_a_pause_stores_no_weight() -> void:
	add_floor()
	var crate := _add_crate(1.0, Vector3(0, 0.5, 0), 1.0)
	crate.lock_rotation = false
	var body := _add_pusher(80.0, Vector3(0.35, 1.5, 0))
	await play(45, 1.5, [body])
	get_tree().paused = true
	var before := PhysicsServer3D.body_get_direct_state(crate.get_rid()).linear_velocity
	await ticks(5)
	near(PhysicsServer3D.body_get_direct_state(crate.get_rid()).linear_velocity, before, 0.0)
	get_tree().paused = false
	near(body.position, Vector3(0.35, 1, 0), 0.05)


func test_two_that_overlap_part_and_the_lighter_goes_further() -> void:
	for rate in RATES:
		add_floor()
		var pair := [_add_pusher(40.0), _add_pusher(120.0, Vector3.RIGHT * 0.1)]
		for body: AnyhzBody3D in pair:
			body.collision_layer = 2
			body.push_tuning.nudge_speed = 1.0
		await play(rate, 1.5, pair)
		# They part to 0.84 m, and coast a tenth of their 2 m/s, give or take a frame.
		near(pair[1].position.x - pair[0].position.x, 1.04, 3.0 / rate, "%d Hz" % rate)
		near(pair[0].position.x, -3.0 * (pair[1].position.x - 0.1), 3.0 / rate, "%d Hz" % rate)
		clear()


func test_one_that_walks_into_another_shoves_it_only_if_both_nudge() -> void:
	for speed: float in [0.0, 2.0]:
		add_floor()
		var pair := [_add_pusher(80.0), _add_pusher(80.0, Vector3.RIGHT)]
		pair[0].push_tuning.nudge_speed = 2.0
		pair[1].push_tuning.nudge_speed = speed
		pair[0].set_walk(Vector3.RIGHT)
		await play(75, 2.0, pair)
		near(pair[1].position.x - 1.0, 2.0 * speed, 0.25 * speed + 0.01)
		clear()


func test_a_setting_out_of_range_is_refused() -> void:
	var push := AnyhzPush.new()
	expect_error("AnyhzPush.mass: mass must be at least 0")
	push.mass = -1.0
	check(push.mass == 80.0)


## How much of a second's push a node shows. It begins after a frame, and nodes are a tick behind.
func _pushed_for(rate: int) -> float:
	return 1.0 - 1.0 / rate - TICK


func _add_pusher(mass: float, place: Vector3 = Vector3.ZERO) -> AnyhzBody3D:
	var body := add_body(place)
	body.push_tuning = AnyhzPush.new()
	body.push_tuning.mass = mass
	return body


## A metre cube that does not turn, with no drag.
func _add_crate(mass: float, place: Vector3, friction: float = 1.0) -> RigidBody3D:
	var crate: RigidBody3D = add(RigidBody3D.new(), box(Vector3.ONE), place)
	crate.mass = mass
	crate.lock_rotation = true
	crate.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	crate.physics_material_override = PhysicsMaterial.new()
	crate.physics_material_override.friction = friction
	return crate
