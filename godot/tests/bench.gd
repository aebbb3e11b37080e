extends SceneTree
## Times AnyhzBody3D.advance and CharacterBody3D.move_and_slide in turn, on the same runs through
## the same yard of 400 boxes, ramps and stairs. Use `cargo xtask bench-godot`.

const ROUNDS := 9
const RUNS := 24
const SECONDS := 4
const BLOCKS := 400
const CELLS := 14
const CELL := 6.0
const SIDE := CELLS * CELL

var _yard := Node3D.new()
var _random := RandomNumberGenerator.new()


func _initialize() -> void:
	_random.seed = 1
	root.add_child(_yard)
	_build_yard()
	await _race("steering", 60, 1, 0.15)
	await _race("held", 240, 120, 1.5)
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
	for _run in RUNS:
		runs.append(_wander(SECONDS * hz, hold, turn))
	for _tick in 8:
		await physics_frame

	var our_times: Array[int] = []
	var peer_times: Array[int] = []
	for _round in ROUNDS:
		await physics_frame
		our_times.append(_time(_play_ours.bind(ours, 1.0 / hz), runs))
		peer_times.append(_time(_play_peer.bind(peer, 1.0 / hz), runs))
	var frames := RUNS * SECONDS * hz
	var our_cost := _median(our_times) / frames
	var peer_cost := _median(peer_times) / frames
	var line := "figure %s at %d Hz: advance %.1f us, move_and_slide %.1f us, ratio %.2f"
	print(line % [title, hz, our_cost, peer_cost, our_cost / peer_cost])
	ours.free()
	peer.free()


## Microseconds for all the runs. Each starts at a corner between cells, where the floor is clear.
func _time(play: Callable, runs: Array[PackedVector3Array]) -> int:
	var began := Time.get_ticks_usec()
	for run in runs.size():
		var start := Vector3((2 + run % 11) * CELL, 0.91, (2 + run * 5 % 9) * CELL)
		var end: Vector3 = play.call(start, runs[run])
		if end == start or not AABB(Vector3.ZERO, Vector3.ONE * SIDE).has_point(end):
			push_error("a body stood still or left the yard")
	return Time.get_ticks_usec() - began


func _play_ours(start: Vector3, walks: PackedVector3Array, body: AnyhzBody3D, dt: float) -> Vector3:
	body.teleport(start, Vector3.ZERO)
	for walk in walks:
		body.set_walk(walk)
		body.advance(dt)
	return body.position


func _play_peer(
	start: Vector3, walks: PackedVector3Array, body: CharacterBody3D, dt: float
) -> Vector3:
	var share := 1.0 - exp(-10.0 * dt)
	body.position = start
	body.velocity = Vector3.ZERO
	for walk in walks:
		var velocity := body.velocity.lerp(walk * 8.0, share)
		velocity.y = 0.0 if body.is_on_floor() else body.velocity.y - 20.0 * dt
		body.velocity = velocity
		body.move_and_slide()
	return body.position


func _median(times: Array[int]) -> float:
	times.sort()
	return times[times.size() >> 1]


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


func _build_yard() -> void:
	var middle := Transform3D.IDENTITY.translated(Vector3(SIDE / 2.0, 0, SIDE / 2.0))
	_block(middle, Vector3(SIDE, 1, SIDE), Vector3(0, -0.5, 0))
	for wall in 4:
		var turned := middle.rotated_local(Vector3.UP, wall * PI / 2.0)
		_block(turned, Vector3(SIDE, 8, 1), Vector3(0, 4, SIDE / 2.0))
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
