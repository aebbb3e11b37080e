extends "res://tests/suite.gd"
## Shapes that are dense, one-sided, small, many or unreadable.


func test_a_dense_mesh_hides_neither_the_floor_nor_its_own_bodys_other_shapes() -> void:
	var ornament := SphereMesh.new().create_trimesh_shape()
	ornament.backface_collision = true
	var level := add(StaticBody3D.new(), ornament, Vector3.ZERO, Vector3(3.5, 0.5, 1.5))
	var wall := CollisionShape3D.new()
	wall.shape = box(Vector3(1, 2, 8))
	wall.position = Vector3(5, 1, 0)
	level.add_child(wall)
	add(StaticBody3D.new(), grid(12, 150), Vector3.ZERO)
	var body := add_body()
	await ticks(2)
	body.set_walk(Vector3.RIGHT)
	body.advance(1.5)
	near(body.position, Vector3(4.1, 0, 0), 1e-5)


func test_a_fine_height_map_holds_it() -> void:
	var map := HeightMapShape3D.new()
	map.map_width = 301
	map.map_depth = 301
	var terrain := StaticBody3D.new()
	terrain.scale = Vector3.ONE * 0.06
	add(terrain, map, Vector3.ZERO)
	var body := add_body(Vector3.LEFT * 4)
	body.set_walk(Vector3.RIGHT)
	body.advance(1.5)
	near(body.position, Vector3.RIGHT * (walked(1.5) - 4), 1e-4)


func test_walks_among_one_sided_meshes_are_the_same_at_any_rate() -> void:
	var random := RandomNumberGenerator.new()
	var collisions := []
	for level in 12:
		random.seed = level
		add_floor()
		for _sheet in 14:
			var sheet := StaticBody3D.new()
			sheet.rotation = Vector3(random.randi_range(0, 3) * PI / 2, random.randf() * TAU, 0)
			var place := Vector3(random.randfn(0, 2.5), random.randf_range(0.4, 2), random.randfn(0, 2.5))
			add(sheet, grid(2, 1), place)
		await ticks(2)
		var ends := {}
		for hz: int in [2, 32, 256]:
			random.seed = level
			var body := add_body()
			body.left_wall.connect(collisions.append.bind(level))
			for _input in 8:
				body.set_walk(Vector3.RIGHT.rotated(Vector3.UP, random.randf() * TAU) / 2)
				body.set_jump(random.randf() < 0.5)
				for _frame in hz >> 1:
					body.advance(1.0 / hz)
			ends[body.save_state()] = hz
			body.free()
		check(ends.size() == 1, "level %d" % level)
		clear()
	check(collisions.size() > 12)


func test_thousands_of_shapes_in_one_spot_hide_none() -> void:
	for index in 2600:
		var place := Vector3(index % 26, floori(index / 26.0) % 10, floori(index / 260.0)) * 0.05
		add_block(place + Vector3(-0.6, 0.2, 0.6), Vector3.ONE * 0.04)
	add_floor()
	add_block(Vector3(1.4, 1, 0), Vector3(1, 2, 1))
	var body := add_body()
	body.set_walk(Vector3.RIGHT)
	body.advance(1.0)
	near(body.position, Vector3(0.5, 0, 0), 1e-5)


func test_a_polygon_of_any_size_holds_a_2d_body() -> void:
	for size: float in [0.5, 4.0, 8.0, 16.0, 3000.0]:
		var tile := ConvexPolygonShape2D.new()
		tile.points = [Vector2(-size, 0), Vector2(size, 0), Vector2(size, 4), Vector2(-size, 4)]
		add_flat(StaticBody2D.new(), tile, Vector2(40, 100))
		var body := add_flat(AnyhzBody2D.new(), CircleShape2D.new(), Vector2(40, 50))
		body.advance(1.0)
		near(body.position, Vector2(40, 90), 1e-4, "%s px" % size)
		clear()


func test_a_shape_that_cannot_be_read_gets_one_warning_that_names_its_node() -> void:
	add_floor()
	var sliver := ConcavePolygonShape3D.new()
	var solid := add(StaticBody3D.new(), box(Vector3.ONE), Vector3(0, 0.5, 1.5))
	solid.name = "Sliver"
	var ray := CollisionShape3D.new()
	ray.shape = SeparationRayShape3D.new()
	solid.add_child(ray)
	add(StaticBody3D.new(), sliver, Vector3.ZERO)
	expect_warning('anyhz bodies pass through a shape of "%s"' % solid.get_path())
	for body: AnyhzBody3D in [add_body(), add_body(Vector3.LEFT)]:
		body.advance(0.1)
		body.advance(0.1)
		check(body.is_on_floor())
