extends "res://tests/suite.gd"
## AnyhzBody2D, at its default 32 pixels to the metre.


func test_a_side_view_jumps_up_the_screen_and_stops_at_a_wall_at_any_rate() -> void:
	_add_rectangle(Vector2(0, 150), Vector2(4000, 100))
	_add_rectangle(Vector2(450, 0), Vector2(100, 400))
	for step in 4:
		_add_rectangle(Vector2(500 + 20 * step, 100), Vector2(800, 16 * (step + 1)))
	for hz: int in [2, 30, 144]:
		var body := _add_body(CapsuleShape2D.new(), Vector2(0, 85))
		body.set_walk(Vector2(1, 0.5))
		for _frame in 3 * hz:
			body.advance(1.0 / hz)
		near(body.position, Vector2(390, 53), 0.001)
		check(body.is_on_floor() and body.get_floor_normal() == Vector2.UP)
		body.set_jump(true)
		body.advance(sqrt(60.0) / 20.0)
		near(body.position.y, 53.0 - 1.5 * 32.0, 0.001)
		body.free()


func test_top_down_slides_along_a_wall_with_no_gravity() -> void:
	_add_rectangle(Vector2(100, 0), Vector2(20, 4000))
	var body := _add_body(CircleShape2D.new(), Vector2.ZERO)
	body.top_down = true
	body.tuning = AnyhzTuning.new()
	body.tuning.ground_pushback = 10.0
	body.set_walk(Vector2(0.6, 0.8))
	body.advance(2.0)
	near(body.position, Vector2(80, 0.8 * walked(2.0) * 32.0), 0.001)
	near(body.velocity, Vector2(0, 6.4 * 32.0), 0.001)


func test_it_lands_on_every_kind_of_shape() -> void:
	var hull := ConvexPolygonShape2D.new()
	hull.points = [Vector2(-30, -5), Vector2(30, -5), Vector2(0, 20)]
	var outline := ConcavePolygonShape2D.new()
	outline.segments = hull.points.slice(0, 2)
	var segment := SegmentShape2D.new()
	segment.a = Vector2(-30, -7)
	segment.b = Vector2(30, -7)
	var tops := {
		RectangleShape2D.new(): 10.0,
		CircleShape2D.new(): 10.0,
		CapsuleShape2D.new(): 15.0,
		WorldBoundaryShape2D.new(): 0.0,
		hull: 5.0,
		outline: 5.0,
		segment: 7.0,
	}
	for shape: Shape2D in tops:
		add_flat(StaticBody2D.new(), shape, Vector2(64, 200))
		var body := _add_body(CircleShape2D.new(), Vector2(64, 0))
		body.advance(2.0)
		near(body.position, Vector2(64, 190.0 - tops[shape]), 0.001, shape.get_class())
		clear()


func test_a_one_way_platform_is_passed_from_below_and_landed_on() -> void:
	_add_rectangle(Vector2(0, -60), Vector2(400, 20)).get_child(0).one_way_collision = true
	var body := _add_body(CircleShape2D.new(), Vector2.ZERO)
	body.add_impulse(Vector2.UP * 400.0)
	body.advance(3.0)
	near(body.position, Vector2(0, -80), 0.001)


func test_a_platform_carries_it() -> void:
	var shape := RectangleShape2D.new()
	shape.size = Vector2(200, 20)
	var platform := add_flat(AnimatableBody2D.new(), shape, Vector2(0, 20))
	var body := _add_body(CircleShape2D.new(), Vector2.ZERO)
	for frame in 90:
		await ticks(1)
		platform.position = Vector2(0, 20) + Vector2(2, -1) * clampi(frame - 5, 0, 60)
		body.advance(1.0 / 60.0)
	near(body.position, Vector2(120, -60), 0.1)


func test_a_bad_scale_is_refused() -> void:
	var body := _add_body(CircleShape2D.new(), Vector2.ZERO)
	expect_error("pixels_per_meter: it must be from 1")
	body.pixels_per_meter = 0.0
	check(body.position == Vector2.ZERO and body.pixels_per_meter == 32.0)


func test_a_top_down_body_neither_lands_nor_leaves_as_it_changes_hands() -> void:
	var body := _add_body(CircleShape2D.new(), Vector2.ZERO)
	var signals := []
	body.top_down = true
	body.landed.connect(signals.append)
	body.left_floor.connect(signals.append.bind("left_floor"))
	for _turn in 3:
		body.advance(0.01)
		body.move_and_slide()
	check(signals.is_empty(), str(signals))


func _add_body(shape: Shape2D, place: Vector2) -> AnyhzBody2D:
	return add_flat(AnyhzBody2D.new(), shape, place)


func _add_rectangle(center: Vector2, size: Vector2) -> Node2D:
	var shape := RectangleShape2D.new()
	shape.size = size
	return add_flat(StaticBody2D.new(), shape, center)
