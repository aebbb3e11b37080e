extends "res://tests/suite.gd"
## Flat-footed bodies, one-way solids, and tuning in pixels.


func test_a_box_and_a_cylinder_stand_level_on_a_ledge_and_take_stairs() -> void:
	add_block(Vector3(-5, -0.5, 0), Vector3(10, 1, 10))
	for step in 4:
		add_block(Vector3(-22 - 0.3 * step, 0, 0), Vector3(40, 0.4 * (step + 1), 10))
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 0.4
	cylinder.height = 1.8
	for shape: Shape3D in [box(Vector3(0.8, 1.8, 0.8)), cylinder]:
		for hz: int in [2, 144]:
			var body: AnyhzBody3D = add(AnyhzBody3D.new(), shape, Vector3(0.38, 2, 0), Vector3.UP * 0.9)
			body.rotation.y = 1.0
			body.advance(1.0)
			near(body.position, Vector3(0.38, 0, 0), 1e-5)
			body.set_walk(Vector3.LEFT)
			for _frame in hz:
				body.advance(1.0 / hz)
			near(body.position, Vector3(0.38 - walked(1.0), 0.8, 0), 1e-5)
			body.free()


func test_a_3d_solid_in_the_one_way_group_is_jumped_onto_and_dropped_through() -> void:
	add_floor()
	add_block(Vector3(0, 0.95, 0), Vector3(6, 0.1, 6)).add_to_group(&"anyhz_one_way")
	var body := add_body()
	body.set_jump(true)
	body.advance(2.0)
	near(body.position.y, 1.0, 1e-6)
	for _again in 2:
		body.drop_through()
		body.advance(1.0)
		near(body.position.y, 0.0, 1e-6)


func test_one_way_tiles_among_solid_ones_of_any_thickness() -> void:
	for thickness: float in [16.0, 4.0, 1.0]:
		var map := _add_tiles(thickness)
		for x in range(-3, 4):
			map.set_cell(Vector2i(x, 0), 0, Vector2i(0, 0))
			map.set_cell(Vector2i(x, -2), 0, Vector2i(0 if x > 0 else 1, 0))
		await ticks(2)
		var through := _add_player(Vector2(-20, -6))
		var under := _add_player(Vector2(40, -6))
		for body: AnyhzBody2D in [through, under]:
			body.add_impulse(Vector2.UP * 250.0)
			body.advance(2.0)
		near(through.position, Vector2(-20, -38), 0.001, str(thickness))
		near(under.position, Vector2(40, -6), 0.001, str(thickness))
		through.drop_through()
		through.advance(2.0)
		near(through.position, Vector2(-20, -6), 0.001, str(thickness))
		clear()


func test_a_small_body_steps_over_no_block_unless_it_is_tuned_to() -> void:
	_add_rectangle(StaticBody2D.new(), Vector2(0, 10), Vector2(4000, 20))
	_add_rectangle(StaticBody2D.new(), Vector2(1050, -4), Vector2(2000, 8))
	var body := _add_player(Vector2(0, -7), Vector2(14, 14))
	body.set_walk(Vector2.RIGHT)
	body.advance(1.0)
	near(body.position, Vector2(43, -7), 1e-4)
	body.tuning = AnyhzTuning.new()
	body.tuning.step_height = 0.25
	body.advance(1.0)
	near(body.position.y, -15.0, 1e-4)


func test_a_one_way_lift_keeps_a_rider_that_is_tuned_in_pixels() -> void:
	var lift := _add_rectangle(AnimatableBody2D.new(), Vector2(0, 4), Vector2(64, 8))
	lift.get_child(0).one_way_collision = true
	var body := _add_player(Vector2(0, -6))
	body.pixels_per_meter = 1.0
	body.tuning = AnyhzTuning.new()
	body.tuning.gravity = 900.0
	for frame in 100:
		await ticks(1)
		var height := 30 - absi(clampi(frame - 5, 0, 50) - 30)
		lift.position = Vector2(0, 4) + Vector2(2, -3) * height
		body.advance(1.0 / 60.0)
		check(body.is_on_floor(), "at frame %d" % frame)
	near(body.position, Vector2(20, -36), 0.01)


func test_the_inspector_shows_the_unit_of_the_body() -> void:
	var body := _add_player(Vector2.ZERO)
	body.tuning = AnyhzTuning.new()
	check(_hint(body.tuning, "gravity").ends_with("suffix:m/s²"))
	body.pixels_per_meter = 1.0
	check(_hint(body.tuning, "gravity").ends_with("suffix:px/s²"), _hint(body.tuning, "gravity"))
	check(_hint(body.tuning, "jump_height").begins_with("0,320,"), _hint(body.tuning, "jump_height"))
	check(_hint(body.tuning, "fall_gravity").begins_with("-1"), _hint(body.tuning, "fall_gravity"))
	check(_hint(body.tuning, "coyote_time").ends_with("suffix:s"))


func test_a_square_seen_from_above_is_nudged_into_a_door_of_its_own_width() -> void:
	for side: int in [-1, 1]:
		_add_rectangle(StaticBody2D.new(), Vector2(60, side * 58), Vector2(20, 100))
	var body := _add_player(Vector2(0, 3), Vector2(16, 16))
	body.top_down = true
	body.tuning = AnyhzTuning.new()
	body.tuning.corner_nudge = 4.0 / 32.0
	body.set_walk(Vector2.RIGHT)
	body.advance(1.0)
	near(body.position.y, 0.0, 1e-4)
	near(body.position.x, walked(1.0) * 32.0, 0.1)


func test_the_port_in_the_docs_jumps_as_a_character_body_does() -> void:
	_add_rectangle(StaticBody2D.new(), Vector2(0, 10), Vector2(4000, 20))
	var original: CharacterBody2D = _add_rectangle(
		CharacterBody2D.new(), Vector2(0, -7.08), Vector2(14, 14)
	)
	var start := original.position
	var expected := Vector2.ZERO
	original.velocity = Vector2(200, -200)
	while not original.is_on_floor():
		await ticks(1)
		var before := original.position - start
		original.velocity.y += 500.0 / 60.0
		if original.move_and_slide():
			expected.x = before.x + original.get_slide_collision(0).get_travel().x
		expected.y = minf(expected.y, before.y)
	original.free()
	for hz: int in [30, 144, 240]:
		var body: AnyhzBody2D = load("res://docs/godot-2d-0.gd").new()
		_add_rectangle(body, Vector2(0, -7), Vector2(14, 14))
		var found: Array[float] = []
		body.apex_reached.connect(func() -> void: found.append(body.position.y + 7.0))
		body.landed.connect(func(_speed: float) -> void: found.append(body.position.x))
		body.velocity.x = 200.0
		body.set_walk(Vector2.RIGHT)
		body.set_jump(true)
		for _frame in hz:
			body.advance(1.0 / hz)
		near(Vector2(found[1], found[0]), expected, 0.2, "%d Hz" % hz)
		body.free()


func test_a_circle_is_as_many_pixels_wide_as_its_shape() -> void:
	_add_rectangle(StaticBody2D.new(), Vector2(0, 10), Vector2(4000, 20))
	var circle := CircleShape2D.new()
	circle.radius = 7.0
	var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), circle, Vector2(0, -20))
	body.advance(1.0)
	near(body.position.y, -7.0, 1e-5)


func _hint(object: Object, property: String) -> String:
	var named := func(info: Dictionary) -> bool: return info.name == property
	return object.get_property_list().filter(named)[0].hint_string


func _add_player(place: Vector2, size: Vector2 = Vector2(8, 12)) -> AnyhzBody2D:
	return _add_rectangle(AnyhzBody2D.new(), place, size)


func _add_rectangle(body: Node2D, center: Vector2, size: Vector2) -> Node2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return add_flat(body, shape, center)


## Each tile is a slab at the top of its 16 pixels.
func _add_tiles(thickness: float) -> TileMapLayer:
	var low := thickness - 8.0
	return add_tile_map([Vector2(-8, -8), Vector2(8, -8), Vector2(8, low), Vector2(-8, low)])
