extends SceneTree
## Times AnyhzBody3D.advance and CharacterBody3D.move_and_slide in turn, on the same runs through a
## yard of 400 boxes, ramps and stairs, and over fine triangles. Use `cargo xtask bench-godot`.

const Cpu := preload("res://tests/cpu.gd")

const BLOCKS := 400
const CELLS := 14
const CELL := 6.0
const SIDE := CELLS * CELL
const FIELD := 30.0
const TRIANGLE := 0.12

var _yard := Node3D.new()
var _random := RandomNumberGenerator.new()
var _starts: Array[Vector3] = []
var _rounds := 9
var _seconds := 4


func _initialize() -> void:
	_random.seed = 1
	root.add_child(_yard)
	for level: String in ["boxes", "triangles"]:
		call("_build_" + level)
		await _race(level + ", steering", 60, 1, 0.15)
		await _race(level + ", held", 240, 120, 1.5)
		_starts.clear()
		for child in _yard.get_children():
			child.free()
	print("bench finished")
	quit()


## The walk turns by up to `turn` radians either way, once in every `hold` frames.
func _race(title: String, hz: int, hold: int, turn: float) -> void:
	# move_and_slide takes its delta from the tick.
	Engine.physics_ticks_per_second = hz
	var ours: AnyhzBody3D = _spawn(AnyhzBody3D.new())
	var peer: CharacterBody3D = _spawn(CharacterBody3D.new())
	peer.floor_snap_length = 0.35
	var runs: Array[PackedVector3Array] = []
	for _start in _starts:
		runs.append(_wander(_seconds * hz, hold, turn))
	for _tick in 8:
		await physics_frame

	var our_rounds: Array[Vector2] = []
	var peer_rounds: Array[Vector2] = []
	for _round in _rounds:
		await physics_frame
		our_rounds.append(_time(_play_ours.bind(ours, 1.0 / hz), runs))
		peer_rounds.append(_time(_play_peer.bind(peer, 1.0 / hz), runs))
	var us := Cpu.median(our_rounds)
	var them := Cpu.median(peer_rounds)
	var line := "figure %s at %d Hz: advance %.1f us, move_and_slide %.1f us, ratio %.2f"
	var tail := "; 99th percentile %d us and %d us, ratio %.2f" % [us.y, them.y, us.y / them.y]
	print(line % [title, hz, us.x, them.x, us.x / them.x], tail)
	ours.free()
	peer.free()


## The mean CPU time of a frame and the 99th percentile of its real time, in microseconds.
func _time(play: Callable, runs: Array[PackedVector3Array]) -> Vector2:
	var frames: Array[int] = []
	var total := 0
	for run in runs.size():
		total -= Cpu.usec()
		var stamps: Array[int] = [Time.get_ticks_usec()]
		var end: Vector3 = play.call(_starts[run], runs[run], stamps)
		total += Cpu.usec()
		if end == _starts[run] or not AABB(Vector3.ZERO, Vector3.ONE * SIDE).has_point(end):
			push_error("a body stood still or left the level")
		for index in stamps.size() - 1:
			frames.append(stamps[index + 1] - stamps[index])
	frames.sort()
	return Vector2(float(total) / frames.size(), frames[floori(0.99 * frames.size())])


func _play_ours(
	start: Vector3, walks: PackedVector3Array, stamps: Array[int], body: AnyhzBody3D, dt: float
) -> Vector3:
	body.teleport(start, Vector3.ZERO)
	for walk in walks:
		body.set_walk(walk)
		body.advance(dt)
		stamps.append(Time.get_ticks_usec())
	return body.position


func _play_peer(
	start: Vector3, walks: PackedVector3Array, stamps: Array[int], body: CharacterBody3D, dt: float
) -> Vector3:
	var share := 1.0 - exp(-10.0 * dt)
	body.position = start
	body.velocity = Vector3.ZERO
	for walk in walks:
		var velocity := body.velocity.lerp(walk * 8.0, share)
		velocity.y = 0.0 if body.is_on_floor() else body.velocity.y - 20.0 * dt
		body.velocity = velocity
		body.move_and_slide()
		stamps.append(Time.get_ticks_usec())
	return body.position


func _wander(frames: int, hold: int, turn: float) -> PackedVector3Array:
	var walks := PackedVector3Array()
	var angle := _random.randf() * TAU
	for frame in frames:
		if frame % hold == 0:
			angle += _random.randf_range(-turn, turn)
		walks.append(Vector3.FORWARD.rotated(Vector3.UP, angle))
	return walks


## A capsule that the other body does not see.
func _spawn(body: PhysicsBody3D) -> PhysicsBody3D:
	var capsule := CapsuleShape3D.new()
	capsule.radius = 0.4
	capsule.height = 1.8
	body.collision_layer = 2
	_add(body, capsule)
	return body


## Gentle hills, as one mesh.
func _build_triangles() -> void:
	_build_walls(FIELD)
	# Under Godot Physics, move_and_slide takes milliseconds here.
	_starts = [Vector3(12, 1.5, 18), Vector3(18, 1.5, 12)]
	_rounds = 3
	_seconds = 2
	var faces := PackedVector3Array()
	var cells := roundi(FIELD / TRIANGLE)
	for cell in cells * cells:
		var low := Vector2(cell % cells, floorf(cell / float(cells)))
		for corner: int in [0, 1, 2, 1, 3, 2]:
			var at := (low + Vector2(corner & 1, corner >> 1)) * TRIANGLE
			faces.append(Vector3(at.x, 0.5 + 0.5 * sin(at.x / 2.0) * cos(at.y / 3.0), at.y))
	var mesh := ConcavePolygonShape3D.new()
	mesh.set_faces(faces)
	_add(StaticBody3D.new(), mesh)


func _build_walls(side: float) -> void:
	var middle := Transform3D.IDENTITY.translated(Vector3(side / 2.0, 0, side / 2.0))
	for wall in 4:
		var turned := middle.rotated_local(Vector3.UP, wall * PI / 2.0)
		_block(turned, Vector3(side, 8, 1), Vector3(0, 4, side / 2.0))


func _build_boxes() -> void:
	_block(Transform3D.IDENTITY, Vector3(SIDE, 1, SIDE), Vector3(SIDE, -1, SIDE) / 2.0)
	_build_walls(SIDE)
	# The corners between cells are clear.
	for run in 24:
		_starts.append(Vector3((2 + run % 11) * CELL, 0.91, (2 + run * 5 % 9) * CELL))
	for cell in CELLS * CELLS:
		var centre := Vector3(cell % CELLS + 0.5, 0, floorf(cell / float(CELLS)) + 0.5) * CELL
		var place := Transform3D(Basis(Vector3.UP, _random.randf() * TAU), centre)
		match cell % 5:
			0:
				for step in 6:
					var height := 0.2 * (step + 1)
					_block(place, Vector3(2, height, 0.5), Vector3(0, height / 2, 0.5 * step - 1.25))
			1, 3:
				var tilted := place.rotated_local(Vector3.RIGHT, _random.randf_range(0.3, 0.5))
				_block(tilted, Vector3(2, 0.4, 3.6), Vector3(0, 0.3, 0))
			_:
				var size := Vector3(_random.randf_range(1, 2.5), 2, _random.randf_range(1, 2.5))
				_block(place, size, Vector3.UP)


func _block(place: Transform3D, size: Vector3, offset: Vector3) -> void:
	if _yard.get_child_count() < BLOCKS:
		var box := BoxShape3D.new()
		var body := StaticBody3D.new()
		box.size = size
		body.transform = place.translated_local(offset)
		_add(body, box)


func _add(body: PhysicsBody3D, shape: Shape3D) -> void:
	var child := CollisionShape3D.new()
	child.shape = shape
	body.add_child(child)
	_yard.add_child(body)
