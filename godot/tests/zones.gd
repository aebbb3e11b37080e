extends "res://tests/suite.gd"
## Areas, entered and left at their true times.


func test_a_jump_pad_throws_the_same_at_any_rate() -> void:
	add_floor()
	var pad := add(Area3D.new(), box(Vector3(2, 2, 2)), Vector3(5.4, 1, 0))
	await ticks(2)
	for hz: int in [20, 45, 144, 240]:
		var body := _walker()
		body.zone_entered.connect(
			func(area: Area3D) -> void:
				check(area == pad and body.get_zones() == [pad])
				near(body.get_time(), 0.5, 1e-6)
				body.velocity = Vector3(8, 10, 0)
		)
		for frame in hz:
			body.advance(1.0 / hz)
		near(body.position, Vector3(8, 2.5, 0), 1e-5)
		check(body.get_zones().is_empty())
		body.free()


func test_a_2d_area_is_entered_and_left() -> void:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(32, 32)
	add_flat(Area2D.new(), shape, Vector2(0, 112))
	await ticks(2)
	var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), shape, Vector2.ZERO)
	body.add_child(AnyhzDebug2D.new())
	var times := []
	for crossed: Signal in [body.zone_entered, body.zone_exited]:
		crossed.connect(func(_area: Area2D) -> void: times.append(body.get_time()))
	body.advance(1.0)
	await ticks(1)
	near(times[0], sqrt(80.0 / 320.0), 1e-6)
	# A body must be a few millimetres clear to have left.
	near(times[1], sqrt(144.0 / 320.0), 1e-3)


func test_areas_that_come_move_and_go_are_noticed_and_change_no_bit() -> void:
	add_floor()
	var alone := _walker()
	alone.advance(2.0)
	var end := alone.position
	alone.free()
	var body := _walker()
	var heard := []
	body.zone_entered.connect(func(_area: Area3D) -> void: heard.append("in"))
	body.zone_exited.connect(func(area: Area3D) -> void: heard.append("out" if area else "gone"))
	body.advance(0.5)
	var area := add(Area3D.new(), box(Vector3(100, 2, 2)), Vector3(0, 1, 0))
	await ticks(2)
	for z: float in [0, 0, 9, 0]:
		area.position.z = z
		await ticks(2)
		body.advance(0.25)
	area.free()
	body.advance(0.5)
	check(heard == ["in", "out", "in", "gone"], str(heard))
	check(body.position == end)


func test_a_bodys_own_areas_and_other_layers_are_not_zones() -> void:
	add_floor()
	var body := _walker()
	add(Area3D.new(), box(Vector3.ONE * 30), Vector3.ZERO).reparent(body)
	add(Area3D.new(), box(Vector3.ONE * 30), Vector3.ZERO).collision_layer = 2
	await ticks(2)
	body.zone_mask = 1
	body.advance(0.2)
	check(body.get_zones().is_empty())
	body.zone_mask = 3
	body.advance(0.2)
	check(body.get_zones().size() == 1)


func test_an_area_is_water_to_a_swimmer() -> void:
	add(Area3D.new(), box(Vector3(50, 20, 50)), Vector3(0, -10, 0)).collision_layer = 2
	await ticks(2)
	var ends := []
	for hz: int in [30, 240]:
		var body := add_body(Vector3.UP * 3.0)
		body.move_set = AnyhzMoves.new()
		body.move_set.swim = AnyhzSwim.new()
		for frame in 12 * hz:
			body.advance(1.0 / hz)
		ends.append(body.position)
		body.free()
	near(ends[0].y, -0.65 * 1.8, 0.03)
	check(ends[0] == ends[1])


## Keeps to 8 m/s along x.
func _walker() -> AnyhzBody3D:
	var body := add_body()
	body.teleport(Vector3.ZERO, Vector3.RIGHT * 8.0)
	body.set_walk(Vector3.RIGHT)
	return body
