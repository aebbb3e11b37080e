extends "res://tests/both.gd"
## Shapes and areas that come into a body's way, and loose things that come into the body.


func test_one_of_many_shapes_is_moved_in_as_a_door() -> void:
	for clutter: int in [0, 20]:
		await each(_shut_the_door.bind(clutter))


func test_a_shape_that_grows_into_the_path_is_met_at_once() -> void:
	await each(_grow, [60])


func test_a_zone_that_appears_under_a_fast_fall_is_heard_in_that_frame() -> void:
	for is_new: bool in [true, false]:
		await each(_fall_through.bind(is_new))


func test_an_area_that_moves_is_entered_at_one_time_at_any_rate() -> void:
	await each(_be_swept, RATES)


func test_an_area_on_a_fast_train_keeps_pace_with_its_rider() -> void:
	await each(_ride_in_a_zone)


func test_walking_off_a_loose_ball_flings_nobody() -> void:
	await each(_walk_off_a_ball)


func test_a_light_body_neither_shoves_nor_crushes() -> void:
	for mass: float in [0.01, 2.0]:
		await each(_be_shot.bind(mass))


func test_nothing_lighter_than_a_body_moves_it_from_any_side() -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	for _throw in 12:
		add_floor()
		var body := add_body()
		body.crushed.connect(check.bind(false, "it was crushed"))
		var from := Vector3(dice.randfn(), dice.randf(), dice.randfn()).normalized()
		var size := Vector3(dice.randf(), dice.randf(), dice.randf()) * 0.6 + Vector3.ONE * 0.2
		var thing: RigidBody3D = add(RigidBody3D.new(), box(size), Vector3.UP * 1.3 + from * 2.0)
		thing.mass = pow(79.0, dice.randf_range(-1, 1))
		thing.linear_velocity = -from * dice.randf_range(8, 40)
		thing.angular_velocity = Vector3(dice.randfn(), dice.randfn(), dice.randfn()) * 5.0
		await play(RATES[dice.randi() % 5], 0.5, [body])
		near(body.position, Vector3.ZERO, 0.001, "%s kg from %s" % [thing.mass, from])
		clear()


func test_a_rolling_log_carries_its_rider_only_if_it_is_the_heavier() -> void:
	for mass: float in [20.0, 200.0]:
		var roller: RigidBody3D = add(RigidBody3D.new(), SphereShape3D.new(), Vector3.DOWN / 2)
		roller.mass = mass
		roller.gravity_scale = 0.0
		roller.collision_mask = 0
		roller.angular_velocity = Vector3.FORWARD
		var body := add_body()
		await play(60, 0.3, [body])
		near(body.position.x, walked(0.3) * 0.5 / 8.0 if mass > 80.0 else 0.0, 0.01, "%d kg" % mass)
		clear()


func test_debris_stops_no_runner() -> void:
	await each(_run_into_debris)


func test_a_large_mesh_in_any_order_is_as_flat_as_a_small_one() -> void:
	var faces := grid(40, 120).get_faces()
	var scattered := PackedVector3Array()
	for nth in faces.size() / 3:
		var first := 3 * (nth * 7919 % (faces.size() / 3))
		scattered.append_array(faces.slice(first, first + 3))
	for listed: PackedVector3Array in [faces, scattered]:
		var mesh := ConcavePolygonShape3D.new()
		mesh.set_faces(listed)
		add(StaticBody3D.new(), mesh, Vector3.ZERO)
		var body := add_body(Vector3(-12, 0, -9))
		body.left_floor.connect(check.bind(false, "it left the floor"))
		body.set_walk(Vector3(0.8, 0, 0.6))
		body.advance(3.0)
		near(body.position, Vector3(0.8, 0, 0.6) * (walked(3.0) - 15.0), 1e-4)
		clear()


## With `clutter` more shapes underfoot, a query cannot list all that are near.
func _shut_the_door(rate: int, clutter: int) -> void:
	var level := slab("StaticBody", 0, 0, 100)
	for index in clutter:
		add_shape(level, cuboid(100, 0.1, 1), at(0, -0.1 - index * 0.01))
	for index in 300:
		add_shape(level, cuboid(0.2, 6, 8), at(index * 2, 60))
	var body := walker(0, 0)
	var stop := [0.0]
	var shut := func(frame: int) -> void:
		if frame == rate / 3:
			stop[0] = metres(body.position).x + 0.5
			level.get_child(200).position = at(stop[0] + 0.5, 0)
	walk(body, 1)
	await play(rate, 0.7, [cue(shut), body])
	near(metres(body.position).x, stop[0], 1e-4, run)


func _grow(_rate: int) -> void:
	slab("StaticBody", 0, 0, 100)
	var lintel := slab("StaticBody", 1, 3, 0.2, 0.5)
	var body := walker(0, 0)
	body.advance(0.001)
	body.velocity = at(8, 0)
	walk(body, 1)
	body.advance(0.05)
	lintel.get_child(0).shape = cuboid(0.2, 5, 8)
	body.advance(0.04)
	near(metres(body.position).x, 0.5, 1e-5, run)


func _fall_through(rate: int, is_new: bool) -> void:
	var body := walker(0, 200)
	var heard := []
	var pooled := slab("Area", 4, 190, 6, 0.2)
	body.zone_entered.connect(heard.append)
	body.velocity = at(0, -50)
	var spawn := func(frame: int) -> void:
		check(heard.size() == int(frame > rate / 5), "%s: %s in frame %d" % [run, heard, frame])
		if frame == rate / 5:
			var top := metres(body.position).y - 0.2
			var area := slab("Area", 0, top, 6, 0.2) if is_new else pooled
			area.position = at(0, top)
	await play(rate, 0.4, [cue(spawn), body])


func _be_swept(rate: int) -> void:
	slab("StaticBody", 0, 0, 100)
	var blade := slab("Area", -5.45, 2, 0.1, 2)
	var body := walker(0, 0)
	var times := []
	for crossed: Signal in [body.zone_entered, body.zone_exited]:
		crossed.connect(func(_area: Node) -> void: times.append(body.get_time()))
	var swing := func(t: float) -> void: blade.position = at(20.0 * maxf(t - 0.1, 0) - 5.45, 2)
	await play(rate, 0.6, [body], swing)
	check(times.size() == 2, "%s: %s" % [run, times])
	# It has a tenth of a metre, the body's width and a few millimetres to go.
	near(times[-1] - times[0], 0.9 / 20.0, 5e-4, run)


func _ride_in_a_zone(rate: int) -> void:
	var train := slab("AnimatableBody", 0, 0, 20)
	var seat := slab("Area", 0.42, 2, 0.1, 2)
	seat.reparent(train)
	var body := walker(0, 0)
	var crossings := []
	for crossed: Signal in [body.zone_entered, body.zone_exited]:
		crossed.connect(crossings.append)
	await play(rate, 1.5, [body], func(t: float) -> void: train.position = at(20.0 * trip(t), 0))
	check(crossings.size() == 1, "%s: %s" % [run, crossings])


func _walk_off_a_ball(rate: int) -> void:
	slab("StaticBody", 0, 0, 100)
	ball("RigidBody", 0, 0.5, 0.5)
	var body := walker(0.1, 1.2)
	await play(rate, 0.5, [body])
	var watch := func(_frame: int) -> void:
		check(metres(body.velocity).x < 2.4 + 1.5, "%s: %s" % [run, body.velocity])
	walk(body, 0.3)
	await play(rate, 1.0, [body, cue(watch)])
	near(metres(body.position), Vector2(2.3, 0), 0.6, run)


func _be_shot(rate: int, mass: float) -> void:
	slab("StaticBody", 0, 0, 100)
	slab("StaticBody", 1, 3, 1, 3)
	var body := walker(0, 0)
	body.crushed.connect(check.bind(false, "%s: it was crushed" % run))
	for index in 4:
		var bullet := ball("RigidBody", -3.0 - 1.1 * index, 0.4 + 0.35 * index, 0.15)
		bullet.mass = mass
		bullet.gravity_scale = 0.0
		bullet.linear_velocity = at(40.0 if index % 2 else 10.0, 0)
	await play(rate, 0.7, [body])
	near(metres(body.position), Vector2.ZERO, 0.001, "%s, %s kg" % [run, mass])


func _run_into_debris(rate: int) -> void:
	slab("StaticBody", 0, 0, 100)
	ball("RigidBody", 3, 0.6, 0.6).mass = 0.1
	var body := walker(0, 0)
	walk(body, 1)
	await play(rate, 1.0, [body])
	near(metres(body.position), Vector2(walked(1.0), 0), 0.001, run)
