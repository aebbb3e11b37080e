extends "res://tests/suite.gd"
## A world that changes round the body, with no call to tell it so.

const FRAME := 1.0 / 60.0


func test_a_floor_that_goes_is_gone_at_once() -> void:
	var removals: Array[Callable] = [
		func(ground: StaticBody3D, _body: Node3D) -> void: ground.free(),
		func(ground: StaticBody3D, _body: Node3D) -> void: ground.collision_layer = 2,
		func(_ground: StaticBody3D, body: Node3D) -> void: body.collision_mask = 2,
		func(ground: StaticBody3D, _body: Node3D) -> void: ground.get_child(0).disabled = true,
		func(ground: StaticBody3D, _body: Node3D) -> void: ground.get_child(0).free(),
		func(ground: StaticBody3D, _body: Node3D) -> void: ground.get_child(0).shape.size.x = 0.1,
		func(ground: StaticBody3D, body: Node3D) -> void: ground.add_collision_exception_with(body),
		func(ground: StaticBody3D, body: Node3D) -> void: body.add_collision_exception_with(ground),
	]
	for index in removals.size():
		var ground := add_floor()
		var body := add_body(Vector3.RIGHT * 5)
		body.advance(0.01)
		removals[index].call(ground, body)
		body.advance(0.05)
		near(body.position.y, -10.0 * 0.05 * 0.05, 1e-6, "removal %d" % index)
		clear()


func test_a_floor_that_goes_while_the_body_cannot_move_is_gone_when_it_can() -> void:
	var ground := add_floor()
	var body := add_body()
	body.advance(0.01)
	remove_child(body)
	expect_error("must be in the scene tree")
	body.advance(0.01)
	ground.free()
	add_child(body)
	body.advance(0.05)
	near(body.position.y, -10.0 * 0.05 * 0.05, 1e-6)


func test_a_wall_that_comes_is_met_at_once_and_one_off_the_path_changes_no_bit() -> void:
	add_floor()
	var ends := []
	for z: float in [0.0, 1.0, 50.0]:
		var body := add_body()
		body.set_walk(Vector3.RIGHT)
		body.advance(1.001)
		var wall := add_block(body.position + Vector3(1, 1, z), Vector3.ONE)
		body.advance(0.04)
		ends.append([body.position.x - wall.position.x, body.save_state()])
		wall.free()
		body.free()
	near(ends[0][0], -0.9, 1e-5)
	check(ends[1] == ends[2])


func test_a_floor_that_a_handler_frees_is_gone_at_that_instant() -> void:
	var body := add_body(Vector3.UP * 2.5)
	add_floor()
	body.landed.connect(func(_speed: float) -> void: body.get_floor_collider().free())
	body.advance(1.0)
	near(body.position.y, -2.5, 1e-6)


func test_exceptions_with_freed_bodies_do_no_harm() -> void:
	var ground := add_floor()
	var body := add_body()
	body.set_walk(Vector3.RIGHT)
	for is_seen_alive: bool in [true, false]:
		var bullet := add(RigidBody3D.new(), SphereShape3D.new(), Vector3(0, 5, 50))
		body.add_collision_exception_with(bullet)
		ground.add_collision_exception_with(bullet)
		if is_seen_alive:
			body.advance(0.25)
		bullet.free()
		body.advance(0.25)
	body.add_collision_exception_with(add_block(Vector3(9, 1, 0), Vector3(1, 2, 9)))
	body.advance(1.25)
	near(body.position, Vector3.RIGHT * walked(2.0), 1e-5)


func test_the_other_bodys_exception_counts_in_2d_too() -> void:
	var body := add_flat(AnyhzBody2D.new(), CircleShape2D.new(), Vector2.ZERO)
	var ledge := add_flat(StaticBody2D.new(), RectangleShape2D.new(), Vector2(0, 40))
	var gone := add_flat(StaticBody2D.new(), RectangleShape2D.new(), Vector2(0, 80))
	ledge.add_collision_exception_with(body)
	body.add_collision_exception_with(gone)
	gone.free()
	body.advance(1.0)
	near(body.position.y, 320.0, 1e-4)


func test_meshes_and_height_maps_are_followed_as_they_are_edited() -> void:
	var mesh := grid(8, 2)
	var map := HeightMapShape3D.new()
	var csg := CSGBox3D.new()
	csg.use_collision = true
	csg.position = Vector3(40, -0.5, 0)
	add_child(csg)
	add(StaticBody3D.new(), mesh, Vector3.ZERO)
	add(StaticBody3D.new(), map, Vector3.RIGHT * 20)
	await ticks(3)
	var bodies := [add_body(), add_body(Vector3.RIGHT * 20), add_body(Vector3.RIGHT * 40)]
	for body: AnyhzBody3D in bodies:
		body.advance(0.01)
	mesh.set_faces(Transform3D.IDENTITY.translated(Vector3.UP * 0.1) * mesh.get_faces())
	map.map_data = [0.1, 0.1, 0.1, 0.1]
	csg.size.y = 1.2
	await ticks(3)
	for body: AnyhzBody3D in bodies:
		body.advance(0.01)
		near(body.position.y, 0.1, 1e-6, "at %s" % body.position)


func test_a_terrain_addons_pool_of_height_maps_is_followed() -> void:
	var terrain := PhysicsServer3D.body_create()
	PhysicsServer3D.body_set_mode(terrain, PhysicsServer3D.BODY_MODE_STATIC)
	PhysicsServer3D.body_set_space(terrain, get_world_3d().space)
	var pool: Array[RID] = []
	for index in 40:
		pool.append(PhysicsServer3D.heightmap_shape_create())
		_fill(pool[index], 0.0)
		var place := Transform3D(Basis(), Vector3(8 * index, 0, 0))
		PhysicsServer3D.body_add_shape(terrain, pool[index], place)
	await ticks(2)
	var body := add_body(Vector3.UP)
	body.advance(1.0)
	_fill(pool[30], 2.0)
	PhysicsServer3D.body_set_shape_transform(terrain, 30, Transform3D(Basis(), Vector3.BACK * 99))
	await ticks(2)
	body.teleport(Vector3(0, 3, 99))
	body.advance(1.0)
	near(body.position.y, 2.0, 1e-6)
	PhysicsServer3D.body_set_shape_disabled(terrain, 30, true)
	body.advance(0.1)
	near(body.position.y, 1.9, 1e-6)
	for rid: RID in [terrain] + pool:
		PhysicsServer3D.free_rid(rid)
	body.advance(0.1)


func test_a_capsule_that_grows_back_after_a_crouch_leaves_the_origin_still() -> void:
	add_floor()
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	var body: AnyhzBody3D = add(AnyhzBody3D.new(), capsule, Vector3.UP * 0.9)
	for frame in 60:
		body.set_crouch(frame < 20)
		capsule.height = move_toward(capsule.height, 1.0 if frame < 20 else 1.8, 0.05)
		body.advance(FRAME)
		near(body.position.y, 0.9, 1e-6)
	body.set_crouch(true)
	capsule.height = 1.0
	for _frame in 60:
		body.advance(FRAME)
		body.set_crouch(false)
	near(body.position.y, 0.5, 1e-6, "a shape that stays short is its new size")


func test_solids_that_come_go_and_change_round_a_runner_cause_no_fall_or_leak() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 7
	var ground := add(StaticBody3D.new(), grid(200, 4), Vector3.ZERO)
	var faces := grid(200, 40).get_faces()
	var body := add_body()
	var solids: Array[Node3D] = []
	var collisions := []
	body.left_wall.connect(collisions.append.bind(1))
	var before := []
	for frame in 1500:
		if frame == 300:
			before = [_megabytes(), Performance.get_monitor(Performance.OBJECT_COUNT)]
		if frame % 3 == 0:
			await ticks(1)
			var fresh := ConcavePolygonShape3D.new()
			fresh.set_faces(faces)
			ground.get_child(0).shape = fresh
		_meddle(random, solids, body)
		body.steer(Vector2.UP, frame / 40.0)
		body.advance(FRAME)
		check(body.position.y > -0.005, "frame %d is at %s" % [frame, body.position])
	check(collisions.size() > 10, "it met %d solids" % collisions.size())
	check(_megabytes() - before[0] < 30.0, "memory grew by %d MB" % (_megabytes() - before[0]))
	check(Performance.get_monitor(Performance.OBJECT_COUNT) - before[1] < 60)


func _meddle(random: RandomNumberGenerator, solids: Array[Node3D], body: AnyhzBody3D) -> void:
	var shapes := [
		box(Vector3(1, 3, 1)), SphereShape3D.new(), CylinderShape3D.new(), CapsuleShape3D.new()
	]
	var shape: Shape3D = shapes[random.randi() % shapes.size()]
	var ahead := body.position + body.velocity * 0.3 + Vector3(random.randfn(), 0, random.randfn())
	if solids.size() < 12:
		var solid: Node3D = [StaticBody3D, AnimatableBody3D][random.randi() % 2].new()
		solids.append(add(solid, shape, Vector3(ahead.x, 0.5, ahead.z)))
		return
	var victim := solids[random.randi() % solids.size()]
	match random.randi() % 12:
		0:
			solids.erase(victim)
			victim.free()
		1:
			victim.get_child(0).shape = shape
		2:
			victim.collision_layer ^= 3
		3:
			victim.get_child(0).disabled = not victim.get_child(0).disabled
		4:
			body.add_collision_exception_with(victim)
		5:
			victim.add_collision_exception_with(solids[0] if solids[0] != victim else body)
		6:
			Anyhz.reload_meshes()


func _fill(shape: RID, height: float) -> void:
	var heights := PackedFloat32Array()
	heights.resize(81)
	heights.fill(height)
	var data := {"width": 9, "depth": 9, "heights": heights, "min_height": -9, "max_height": 9}
	PhysicsServer3D.shape_set_data(shape, data)


## Godot counts only its own allocations, so this asks Linux. Elsewhere it gives zero.
func _megabytes() -> float:
	var pages := FileAccess.open("/proc/self/statm", FileAccess.READ)
	return 0.0 if pages == null else pages.get_line().get_slice(" ", 1).to_int() / 256.0
