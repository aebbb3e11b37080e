extends "res://tests/suite.gd"
## The methods, signals and errors of the 3D classes.


func test_signals_come_with_their_true_times_and_may_call_the_body() -> void:
	add_floor()
	var wall := add_block(Vector3(5.5, 5, 0), Vector3(1, 10, 9))
	var body := add_body()
	var heard := {}
	body.jumped.connect(func() -> void: heard.jumped = body.get_event_time())
	body.dashed.connect(func() -> void: heard.dashed = body.get_dash_progress())
	body.landed.connect(func(speed: float) -> void: heard.landed = [body.get_event_time(), speed])
	body.collided.connect(
		func(collider: Object, point: Vector3, normal: Vector3, _speed: float) -> void:
			heard.collided = [collider, point.x, normal]
	)
	body.set_jump(true)
	body.set_jump(false)
	body.dash(Vector3(3, 9, 0))
	body.advance(0.9)
	check(heard.jumped == 0.0 and heard.collided == [wall, 5.0, Vector3.LEFT], str(heard))
	check(heard.dashed == 0.0 and is_equal_approx(body.get_dash_progress(), 0.9))
	near(heard.landed[0], sqrt(60.0) / 10.0, 1e-6)
	near(heard.landed[1], sqrt(60.0), 1e-6)


func test_a_prediction_comes_true_and_a_restored_state_replays() -> void:
	add_floor()
	var body := add_body()
	check(body.predict_landing().is_empty())
	body.set_walk(Vector3.FORWARD)
	body.add_impulse(Vector3(12, 10, 0))
	body.advance(0.3)
	var state := body.save_state()
	var landing := body.predict_landing()
	near(landing.time, 0.7, 1e-6)
	body.advance(landing.time)
	near(body.position, landing.position, 1e-5)
	body.advance(1.0)
	var end := body.position
	check(body.restore_state(state) and not body.is_on_floor())
	body.advance(landing.time + 1.0)
	check(body.position == end)


func test_scripts_can_move_it_and_change_its_tuning_and_shape() -> void:
	var body := add_body()
	body.tuning = AnyhzTuning.new()
	body.advance(1.0)
	body.position = Vector3(7, 100, 0)
	body.tuning.gravity = 2.0
	body.advance(1.0)
	near(body.position, Vector3(7, 79, 0), 1e-5)
	body.velocity = Vector3.ZERO
	body.get_child(0).shape = SphereShape3D.new()
	add_floor()
	body.advance(10.0)
	near(body.position, Vector3(7, -0.4, 0), 1e-5)


func test_it_crouches_under_a_roof() -> void:
	add_floor()
	add_block(Vector3(6, 1.7, 0), Vector3(8, 1, 9))
	var body := add_body()
	body.set_crouch(true)
	body.set_walk(Vector3.RIGHT)
	body.advance(1.0)
	body.set_crouch(false)
	body.advance(0.5)
	check(body.is_crouching())
	body.advance(3.0)
	check(not body.is_crouching() and body.position.x > 11.0)


func test_a_tuning_is_saved_whole() -> void:
	var tuning := AnyhzTuning.new()
	check([tuning.gravity, tuning.air_friction, tuning.ground_idle] == [20.0, 0.8, -1.0])
	tuning.air_idle = 0.0
	tuning.air_linear_blend = true
	tuning.step_height = 0.5
	ResourceSaver.save(tuning, "res://saved.tres")
	for path: String in ["res://saved.tres", "res://tests/tuning-v1.tres"]:
		var loaded: AnyhzTuning = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE)
		check([loaded.air_idle, loaded.air_linear_blend, loaded.step_height] == [0.0, true, 0.5])


func test_a_bad_argument_is_one_error_and_changes_nothing() -> void:
	add_floor()
	var body := add_body()
	body.tuning = AnyhzTuning.new()
	body.set_walk(Vector3.RIGHT)
	body.advance(0.5)
	var before := body.save_state()
	var faults := {
		"advance: delta must be finite and not negative, but is -1": body.advance.bind(-1.0),
		"advance: delta must be finite": body.advance.bind(NAN),
		"advance: dt must be at most 86400": body.advance.bind(1e12),
		"set_walk: walk must be a finite": body.set_walk.bind(Vector3(0, NAN, 0)),
		"dash: dash must not be zero": body.dash.bind(Vector3.UP),
		"add_impulse: impulse must be a finite": body.add_impulse.bind(Vector3.INF),
		"steer: yaw must be a finite": body.steer.bind(Vector2.UP, NAN),
		"start_timer: seconds must be at least 0": body.start_timer.bind(&"dash", -1.0),
		"set_button: the length of a name": body.set_button.bind("long".repeat(9), true),
		"velocity: velocity must be a finite": body.set.bind("velocity", Vector3.INF),
		"teleport: position must be a finite": body.teleport.bind(Vector3.INF),
		"predict_landing: dt must be at least 0": body.predict_landing.bind(-1.0),
		"restore_state: this is not a saved state": body.restore_state.bind(before.slice(0, 40)),
		"AnyhzTuning.gravity: gravity must be at least 0": body.tuning.set.bind("gravity", -1.0),
		"AnyhzTuning.air_idle: rate must be a finite": body.tuning.set.bind("air_idle", NAN),
	}
	for message: String in faults:
		expect_error(message)
		faults[message].call()
		check(body.save_state() == before, message)


func test_an_unfit_body_says_why_once_and_stays_put() -> void:
	var loose := AnyhzBody3D.new()
	expect_error("must be in the scene tree")
	loose.advance(1.0)
	loose.advance(1.0)
	check(loose.position == Vector3.ZERO)
	loose.free()


func test_the_arsenal_fires_and_blasts_alike_at_any_rate() -> void:
	add_floor()
	var ends: Array[Vector3] = []
	for hz: int in [2, 31, 240]:
		var arsenal := AnyhzArsenal3D.new()
		add_child(arsenal)
		arsenal.player = add_body()
		var shots: Array[Vector3] = []
		arsenal.shot.connect(func(_from: Vector3, to: Vector3) -> void: shots.append(to))
		arsenal.aim(Vector3(0, -2, 1))
		arsenal.set_firing(true)
		arsenal.set_throwing(true)
		for _frame in hz:
			arsenal.advance(1.0 / hz)
		check(shots.size() == 10)
		near(shots[0], Vector3(0, 0, 0.8), 0.002)
		ends.append(arsenal.player.position)
		arsenal.player.free()
		expect_error("its player must be in the tree")
		arsenal.advance(0.1)
	check(ends[0].y > 1.0 and ends[0].z < -10.0 and ends.count(ends[0]) == 3, str(ends))


func test_a_tracer_builds_a_mesh_that_fades_away() -> void:
	add_child(Camera3D.new())
	var tracer := AnyhzTracer3D.new()
	add_child(tracer)
	tracer.add(Vector3(-1, 0, -5), Vector3(3, 0, -5))
	expect_error("AnyhzTracer3D.add: both ends must be finite")
	tracer.add(Vector3.INF, Vector3.ZERO)
	await ticks(1)
	near(tracer.mesh.get_aabb().size.x, 4.0, 0.001)
	await ticks(20)
	check(tracer.mesh.get_surface_count() == 0)
