extends "res://tests/suite.gd"
## `move_and_slide` beside Godot's own bodies, with one script in random scenes that have no steps.

const SCENES := 40
const MOVES := 240

## Pixels to the metre.
const SCALE := 32.0

var random := RandomNumberGenerator.new()


func test_3d_bodies_agree_as_closely_as_two_stock_ones_do() -> void:
	await _compare("3D")


func test_2d_bodies_do_too() -> void:
	await _compare("2D")


func test_it_is_a_character_and_no_wall() -> void:
	for kind: String in ["2D", "3D"]:
		check(ClassDB.get_parent_class("AnyhzBody" + kind) == "CharacterBody" + kind)


func _compare(dimension: String) -> void:
	var widest := [0.0, 0.0]
	var on_walls := 0
	for scene in SCENES:
		random.seed = scene
		var unit := 1.0 if dimension == "3D" else SCALE
		call("_build_" + dimension.to_lower())
		await ticks(2)
		var runs := []
		var state := random.state
		for kind: String in ["CharacterBody", "CharacterBody", "AnyhzBody"]:
			random.state = state
			runs.append(_play(_add_random_body(kind + dimension), unit))
		on_walls += runs[0].filter(func(move: Array) -> bool: return move[3]).size()
		for other in 2:
			for move in MOVES:
				var gap: float = runs[0][move][0].distance_to(runs[other + 1][move][0]) / unit
				widest[other] = maxf(widest[other], gap)
		check(runs[2] == runs[0] or runs[1] != runs[0], "scene %d" % scene)
		clear()
	check(widest[1] <= widest[0] and on_walls > SCENES * MOVES / 20.0, str(widest, on_walls))
	figure("%s: stock is %f m from stock, and ours %f m" % [dimension, widest[0], widest[1]])


## A floor among slopes, walls and roofs too wide to have an edge, with pillars and boulders.
func _build_3d() -> void:
	add_floor()
	for side in 5:
		var outward := Vector3.RIGHT.rotated(Vector3.UP, TAU * (side + random.randf()) / 5)
		var slab := StaticBody3D.new()
		slab.basis = Basis(outward.cross(Vector3.UP), random.randf_range(0.1, 2.2))
		add(slab, box(Vector3(200, 20, 200)), outward * random.randf_range(3, 6), Vector3.DOWN * 10)
	var boulder := SphereShape3D.new()
	boulder.radius = random.randf_range(1.0, 3.0)
	add(StaticBody3D.new(), boulder, Vector3(1.5 + boulder.radius, -random.randf(), 0))
	add_block(Vector3(-2, 0, 1), Vector3(1, 400, 1))


func _build_2d() -> void:
	add_flat(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2.ZERO)
	for side: float in [-1, 1, -1, 1]:
		var slope := StaticBody2D.new()
		slope.rotation = -side * random.randf_range(0.1, 2.2)
		add_flat(slope, WorldBoundaryShape2D.new(), Vector2(side * random.randf_range(3, 8), 0) * SCALE)


func _add_random_body(kind: String) -> Node:
	var body: Node = ClassDB.instantiate(kind)
	var is_3d := body is Node3D
	var forms := ["Capsule", "Sphere", "Box", "Cylinder"] if is_3d else ["Capsule", "Rectangle"]
	var shape: Resource = ClassDB.instantiate(_pick(forms) + "Shape" + kind.right(2))
	var settings := {
		"collision_layer": 0,
		"motion_mode": _pick([0, 0, 0, 1]),
		"floor_max_angle": _pick([PI / 4, random.randf_range(0.2, 1.3)]),
		"floor_snap_length": _pick([0.0, 0.1, 1.0]) * (1.0 if is_3d else SCALE),
		"floor_constant_speed": _pick([false, true]),
		"floor_stop_on_slope": _pick([false, true]),
		"floor_block_on_wall": _pick([false, true]),
		"slide_on_ceiling": _pick([false, true]),
		"wall_min_slide_angle": random.randf_range(0.0, 0.5),
		"max_slides": random.randi_range(2, 6),
		"safe_margin": body.safe_margin * _pick([1, 1, 10]),
		"up_direction": body.up_direction * _pick([1, 1, 1, 1, -1]),
	}
	for setting: String in settings:
		body.set(setting, settings[setting])
	if is_3d:
		return add(body, shape, Vector3.UP * 1.5)
	return add_flat(body, shape, Vector2.UP * SCALE)


## The usual script, with random keys. It gives all that the engine reports after each move.
func _play(body: Node, unit: float) -> Array:
	var moves := []
	var walk := Vector2.ZERO
	for move in MOVES:
		if move % 40 == 0:
			walk = Vector2.from_angle(random.randf() * TAU) * random.randf_range(2, 9) * unit
		var wants_jump := random.randf() < 0.02
		if not body.is_on_floor():
			body.velocity -= body.up_direction * 9.8 * unit / 60
		elif wants_jump:
			body.velocity += body.up_direction * 5.0 * unit
		body.velocity.x = walk.x
		if body is Node3D:
			body.velocity.z = walk.y
		var has_collided: bool = body.move_and_slide()
		var contacts := [body.is_on_floor(), body.is_on_wall(), body.is_on_ceiling()]
		var collisions := [has_collided, body.get_slide_collision_count(), body.get_floor_normal()]
		moves.append([body.position, body.velocity] + contacts + collisions)
	return moves


func _pick(options: Array) -> Variant:
	return options[random.randi() % options.size()]
