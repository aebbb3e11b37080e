extends Node3D
## What the suites share. Whatever a test adds to the suite is freed after it.

var checks := 0
var failures := 0


func check(condition: bool, message: String = "") -> void:
	checks += 1
	if not condition:
		failures += 1
		if failures <= 3:
			push_error("check failed: " + message)


func near(found: Variant, expected: Variant, tolerance: float, message: String = "") -> void:
	var miss: float = absf(found - expected) if found is float else (found - expected).length()
	check(miss <= tolerance, "%s: found %s, expected %s" % [message, found, expected])


## The runner fails unless exactly one error follows, with this in its text.
func expect_error(text: String) -> void:
	printerr("expect error: " + text)


## The same for a warning.
func expect_warning(text: String) -> void:
	printerr("expect error: WARNING: " + text)


func figure(text: String) -> void:
	print("figure " + text)


func ticks(count: int) -> void:
	for _tick in count:
		await get_tree().physics_frame


func clear() -> void:
	for child in get_children():
		child.free()


## How far a full walk from rest goes, with the default tuning.
func walked(seconds: float) -> float:
	return 8.0 * (seconds - (1.0 - exp(-10.0 * seconds)) / 10.0)


## The furthest apart that any two paths get. Each has its places at the same times.
func spread(paths: Array[Array]) -> float:
	var widest := 0.0
	for one in paths:
		for other in paths:
			for index in one.size():
				widest = maxf(widest, one[index].distance_to(other[index]))
	return widest


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func add(body: Node3D, shape: Shape3D, place: Vector3, offset: Vector3 = Vector3.ZERO) -> Node3D:
	var collision := CollisionShape3D.new()
	collision.shape = shape
	collision.position = offset
	body.add_child(collision)
	body.position = place
	add_child(body)
	return body


func add_flat(body: Node2D, shape: Shape2D, place: Vector2) -> Node2D:
	var collision := CollisionShape2D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = place
	add_child(body)
	return body


## Tile (0, 0) is solid and tile (1, 0) is one-way. Each has this outline, in 16 pixels.
func add_tile_map(outline: PackedVector2Array) -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_RGB8))
	var map := TileMapLayer.new()
	map.tile_set = TileSet.new()
	map.tile_set.add_physics_layer()
	map.tile_set.add_source(atlas, 0)
	for x in 2:
		atlas.create_tile(Vector2i(x, 0))
		var tile := atlas.get_tile_data(Vector2i(x, 0), 0)
		tile.add_collision_polygon(0)
		tile.set_collision_polygon_points(0, 0, outline)
		tile.set_collision_polygon_one_way(0, 0, x == 1)
	add_child(map)
	return map


func box(size: Vector3) -> BoxShape3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return shape


## A level square of triangles that face up.
func grid(size: float, cells: int) -> ConcavePolygonShape3D:
	var faces := PackedVector3Array()
	for cell in cells * cells:
		for corner: int in [0, 1, 2, 1, 3, 2]:
			var at := Vector2(cell % cells + (corner & 1), floori(cell / float(cells)) + (corner >> 1))
			faces.append(Vector3(at.x / cells - 0.5, 0, at.y / cells - 0.5) * size)
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(faces)
	return shape


func add_block(center: Vector3, size: Vector3) -> StaticBody3D:
	return add(StaticBody3D.new(), box(size), center)


func add_floor() -> StaticBody3D:
	return add_block(Vector3(0, -0.5, 0), Vector3(200, 1, 200))


## A body of the default size, whose origin is at its feet.
func add_character(body: Node3D, place: Vector3 = Vector3.ZERO) -> Node3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	return add(body, capsule, place, Vector3.UP * 0.9)


func add_body(place: Vector3 = Vector3.ZERO) -> AnyhzBody3D:
	return add_character(AnyhzBody3D.new(), place)
