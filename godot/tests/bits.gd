extends "res://tests/suite.gd"
## Prints hashes of random play. `cargo xtask test-export` holds an exported game to the editor's.
## The levels use no trigonometry, whose last bits differ between systems.

const FRAMES := 1200
const TILT := Basis(Vector3(0.96, 0.28, 0), Vector3(-0.28, 0.96, 0), Vector3.BACK)

var _random := RandomNumberGenerator.new()


func test_a_path_in_3d() -> void:
	_random.seed = 1
	add(StaticBody3D.new(), grid(400, 4), Vector3.ZERO)
	var wedge := ConvexPolygonShape3D.new()
	wedge.points = [Vector3(-2, 0, -2), Vector3(2, 0, -2), Vector3(0, 0, 2), Vector3(0, 1, 0)]
	var shapes: Array[Shape3D] = [
		box(Vector3(3, 0.5, 2)), SphereShape3D.new(), CylinderShape3D.new(), wedge
	]
	for index in 120:
		var place := _scatter(20.0)
		var solid := add(StaticBody3D.new(), shapes[index % 4], Vector3(place.x, 0, place.y))
		solid.basis = TILT if index % 3 == 0 else Basis.IDENTITY
	var body := add_body(Vector3.UP * 3)
	body.move_set = AnyhzMoves.from_feel(&"platformer")
	await _play(body, "3D", func(way: Vector2) -> Vector3: return Vector3(way.x, 0, way.y))


func test_a_path_in_2d() -> void:
	_random.seed = 2
	var ground := RectangleShape2D.new()
	ground.size = Vector2(20000, 64)
	add_flat(StaticBody2D.new(), ground, Vector2(0, 32))
	for index in 60:
		var shape: Shape2D = CircleShape2D.new() if index % 2 else RectangleShape2D.new()
		add_flat(StaticBody2D.new(), shape, Vector2(_scatter(2000.0).x, 0))
	var body := add_flat(AnyhzBody2D.new(), CapsuleShape2D.new(), Vector2(0, -100))
	await _play(body, "2D", func(way: Vector2) -> Vector2: return way)


func _play(body: Node, title: String, to_walk: Callable) -> void:
	await ticks(2)
	var digest := HashingContext.new()
	digest.start(HashingContext.HASH_MD5)
	var frames_on_walls := 0
	for frame in FRAMES:
		if frame % 20 == 0:
			body.set_walk(to_walk.call(_scatter(1.0)))
			body.set_jump(_random.randi() % 4 == 0)
		body.advance(_random.randi_range(4, 46) / 1000.0)
		digest.update(var_to_bytes([body.position, body.get_state_checksum()]))
		frames_on_walls += int(body.is_on_wall())
	check(frames_on_walls > 0, "it meets the solids")
	figure("hash of the path in %s: %s" % [title, digest.finish().hex_encode()])


func _scatter(reach: float) -> Vector2:
	return Vector2(_random.randi_range(-256, 256), _random.randi_range(-256, 256)) / 256.0 * reach
