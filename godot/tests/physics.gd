extends "res://tests/suite.gd"
## The body among Godot's shapes, layers, areas and other bodies.


func test_it_lands_on_every_kind_of_shape() -> void:
	var hull := ConvexPolygonShape3D.new()
	hull.points = [Vector3(-3, 1, -3), Vector3(3, 1, -3), Vector3(0, 1, 3), Vector3.DOWN]
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(hull.points.slice(0, 3))
	var map := HeightMapShape3D.new()
	map.map_data = [1, 0, 0, 1]
	var tops := {
		BoxShape3D.new(): 0.5,
		SphereShape3D.new(): 0.5,
		CapsuleShape3D.new(): 1.0,
		CylinderShape3D.new(): 1.0,
		WorldBoundaryShape3D.new(): 0.0,
		hull: 1.0,
		mesh: 1.0,
	}
	for shape: Shape3D in tops:
		var solid := StaticBody3D.new()
		solid.scale = Vector3.ONE * 2.0
		add(solid, shape, Vector3(5, 1, 7))
		var body := add_body(Vector3(5, 9, 7))
		body.advance(2.0)
		near(body.position, Vector3(5, 1.0 + 2.0 * tops[shape], 7), 0.0001, shape.get_class())
		check(body.get_floor_collider() == solid and body.get_floor_normal() == Vector3.UP)
		clear()


func test_it_follows_a_height_map_where_godots_own_ray_finds_it() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 40
	map.map_depth = 30
	var heights := map.map_data
	for index in heights.size():
		heights[index] = 0.15 * sin(index * 1.7) + 0.02 * (index % 40)
	map.map_data = heights
	add(StaticBody3D.new(), map, Vector3.ZERO)
	var body := add_body(Vector3(-10, 3, -5))
	body.advance(1.0)
	body.set_walk(Vector3(0.8, 0, 0.6))
	for _frame in 40:
		body.advance(0.05)
		var touch := body.position + (Vector3.UP - body.get_floor_normal()) * 0.4
		var ray := PhysicsRayQueryParameters3D.create(touch + Vector3.UP, touch + Vector3.DOWN)
		ray.exclude = [body.get_rid()]
		near(get_world_3d().direct_space_state.intersect_ray(ray).position, touch, 0.02)
	near(body.position.x, -10.0 + 0.8 * walked(2.0), 0.001)


func test_a_mesh_is_solid_from_behind_only_if_it_says_so() -> void:
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces([Vector3(-9, 0, -9), Vector3(0, 0, 9), Vector3(9, 0, -9)])
	add(StaticBody3D.new(), mesh, Vector3.ZERO)
	var body := add_body()
	for solid: bool in [false, true]:
		mesh.backface_collision = solid
		await ticks(2)
		body.teleport(Vector3.UP * 3)
		body.advance(2.0)
		check(body.is_on_floor() == solid)


func test_masks_exceptions_and_areas_do_not_block() -> void:
	add_floor()
	var body := add_body()
	add_block(Vector3(2, 1, 0), Vector3(1, 2, 9)).collision_layer = 2
	body.add_collision_exception_with(add_block(Vector3(4, 1, 0), Vector3(1, 2, 9)))
	var area: Area3D = add(Area3D.new(), box(Vector3(3, 1, 9)), Vector3(8, 1, 0))
	add_block(Vector3(9.5, 1, 0), Vector3(1, 2, 9))
	body.set_walk(Vector3.RIGHT)
	body.advance(3.0)
	near(body.position, Vector3(8.6, 0, 0), 0.0001)
	await ticks(4)
	check(area.overlaps_body(body), "the area sees it")


func test_materials_make_ice_and_static_bodies_make_conveyors() -> void:
	var ground := add_floor()
	ground.physics_material_override = PhysicsMaterial.new()
	ground.physics_material_override.friction = 0.25
	var body := add_body()
	body.add_impulse(Vector3.RIGHT * 10.0)
	body.advance(20.0)
	near(body.position.x, 4.0, 0.0001)
	ground.constant_linear_velocity = Vector3.BACK * 2.0
	await ticks(2)
	body.advance(1.0)
	near(body.position, Vector3(4, 0, 2), 0.0001)


func test_a_turntable_carries_it_round_and_a_moving_wall_pushes_it() -> void:
	var table := add(AnimatableBody3D.new(), box(Vector3(20, 1, 20)), Vector3.DOWN / 2)
	var wall := add(AnimatableBody3D.new(), box(Vector3(1, 2, 4)), Vector3(48, 1, 0))
	add_block(Vector3(50, -0.5, 0), Vector3(20, 1, 20))
	var rider := add_body(Vector3(3, 0, 0))
	var pushed := add_body(Vector3(50, 0, 0))
	for frame in 121:
		await ticks(1)
		table.rotation.y = minf(frame / 120.0, 1.0) * PI / 2.0
		wall.position.x = 48.0 + frame / 30.0
		rider.advance(1.0 / 60.0)
		pushed.advance(1.0 / 60.0)
	near(rider.position, table.basis * Vector3(3, 0, 0), 0.05, "the rider")
	near(pushed.position.x, wall.position.x + 0.9, 0.002, "the pushed body")


func test_it_keeps_its_footing_on_a_lift_when_advanced_every_frame() -> void:
	var lift := add(AnimatableBody3D.new(), box(Vector3(6, 1, 6)), Vector3.ZERO, Vector3.DOWN / 2)
	var body := add_body()
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_interval(0.1)
	tween.tween_property(lift, "position", Vector3(3, 3, 0), 1.0)
	tween.tween_property(lift, "position", Vector3.ZERO, 1.0)
	body.left_floor.connect(check.bind(false, "it left the lift"))
	for _frame in 360:
		await get_tree().process_frame
		body.advance(get_process_delta_time())
		near(body.position.y, lift.position.y, 3.0 / 60.0 + 0.005, "within a tick of the lift")
	near(body.position, Vector3.ZERO, 0.06)


func test_another_character_blocks_it_and_is_not_shoved() -> void:
	add_floor()
	var runner := add_body()
	var other := add_body(Vector3(3, 0, 0))
	runner.set_walk(Vector3.RIGHT)
	for _frame in 90:
		await ticks(1)
		runner.advance(1.0 / 60.0)
		other.advance(1.0 / 60.0)
	near(runner.position, Vector3(2.2, 0, 0), 0.005)
	near(other.position, Vector3(3, 0, 0), 0.005)
