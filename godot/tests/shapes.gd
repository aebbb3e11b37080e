extends "res://tests/suite.gd"
## Shapes that `advance` cannot sweep, and the shape that other bodies meet.

const SEVERAL := 'it has several shapes: "Trunk", "Head"'


func test_an_odd_shape_gets_the_nearest_upright_one_and_one_warning() -> void:
	add_floor()
	var hull := ConvexPolygonShape3D.new()
	hull.points = [Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(0, 0, 1), Vector3.UP]
	var bodies := {
		SEVERAL: add_body(),
		"its shape leans": add_body(),
		"its shape is a polygon": add(AnyhzBody3D.new(), hull, Vector3.ZERO),
		"seen from above": add(AnyhzBody3D.new(), box(Vector3(1, 2, 3)), Vector3.ZERO, Vector3.UP),
	}
	var head: CollisionShape3D = bodies[SEVERAL].get_child(0).duplicate()
	head.position.y += 1.0
	head.name = "Head"
	bodies[SEVERAL].get_child(0).name = "Trunk"
	bodies[SEVERAL].add_child(head)
	bodies["its shape leans"].rotation.x = deg_to_rad(6)
	for flaw: String in bodies:
		var body: AnyhzBody3D = bodies[flaw]
		body.collision_mask = 2
		get_child(0).collision_layer = 2
		body.set_walk(Vector3.RIGHT)
		expect_error("because " + flaw)
		for _frame in 2:
			body.advance(0.5)
			body.rotate_y(0.7)
		near(body.position, Vector3(walked(1.0), 0, 0), 1e-4, flaw)


func test_so_does_a_polygon_in_2d_and_a_capsule_from_above() -> void:
	add_flat(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2(0, 100))
	var body := AnyhzBody2D.new()
	var polygon := CollisionPolygon2D.new()
	polygon.polygon = [Vector2(-8, 0), Vector2(0, -30), Vector2(8, 0)]
	body.add_child(polygon)
	add_child(body)
	expect_error("nearest upright box")
	body.advance(1.0)
	near(body.position, Vector2(0, 100), 1e-4)
	var above: AnyhzBody2D = add_flat(AnyhzBody2D.new(), CapsuleShape2D.new(), Vector2(50, 0))
	above.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	above.set_walk(Vector2.DOWN)
	expect_error("nearest upright capsule")
	above.advance(1.0)
	near(above.position, Vector2(50, 90), 1e-4)


func test_with_no_shape_it_falls_through_everything_until_it_has_one() -> void:
	add_floor()
	add_block(Vector3(0, -20.5, 0), Vector3(9, 1, 9))
	var body := add_body()
	body.advance(0.1)
	body.get_child(0).disabled = true
	body.advance(1.0)
	near(body.position.y, -10.0, 1e-5)
	body.get_child(0).disabled = false
	body.advance(1.0)
	near(body.position.y, -20.0, 1e-5)


func test_the_shape_that_others_meet_follows_a_crouch() -> void:
	add_floor()
	var down := PhysicsRayQueryParameters3D.create(Vector3.UP * 5, Vector3.ZERO)
	for shape: Shape3D in [CapsuleShape3D.new(), CylinderShape3D.new(), box(Vector3(1, 2, 1))]:
		var body: AnyhzBody3D = add(AnyhzBody3D.new(), shape, Vector3.UP)
		for is_low: bool in [true, false, true]:
			body.set_crouch(is_low)
			body.advance(0.1)
			await ticks(2)
			var top: float = get_world_3d().direct_space_state.intersect_ray(down).position.y
			near(top, 1.0 if is_low else 2.0, 1e-3, str(shape))
			check(body.get_child(0).shape == shape and body.position == Vector3.UP)
		body.free()


func test_a_world_boundary_is_where_the_engine_has_it() -> void:
	var boundary := WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.UP, -2)
	add(StaticBody3D.new(), boundary, Vector3.ZERO)
	var body := add_body(Vector3(3, 5, 0))
	await ticks(2)
	var down := PhysicsRayQueryParameters3D.create(Vector3.UP * 9, Vector3.DOWN * 9)
	body.advance(2.0)
	near(body.position.y, get_world_3d().direct_space_state.intersect_ray(down).position.y, 1e-4)


func test_a_shape_that_is_added_through_the_server_is_solid_with_no_error() -> void:
	var extra := box(Vector3(1, 9, 9))
	var place := Transform3D.IDENTITY.translated(Vector3.RIGHT * 3.5)
	PhysicsServer3D.body_add_shape(add_floor().get_rid(), extra.get_rid(), place)
	var body := add_body()
	await ticks(2)
	body.set_walk(Vector3.RIGHT)
	body.advance(1.0)
	near(body.position.x, 2.6, 1e-5)
