extends SceneTree
## Times whole frames of a scene of chasers, at 60 ticks a second: as CharacterBody3Ds, as anyhz
## bodies one by one, and as a group. Use `cargo xtask bench-godot`.

const Cpu := preload("res://tests/cpu.gd")
const Suite := preload("res://tests/suite.gd")

## What the runner gives `--fixed-fps`. With the time scaled to suit, each frame is one tick.
const ENGINE_RATE := 144
const TICK := 1.0 / 60.0
const WARM_UP := 40
const FRAMES := 60
const ROUNDS := 3
const SPEED := 4.0
## The triangles of the large mesh are twice the square of this.
const CELLS := 708

var _stage := Suite.new()


func _initialize() -> void:
	root.add_child(_stage)
	await process_frame
	Engine.physics_ticks_per_second = ENGINE_RATE
	Engine.time_scale = ENGINE_RATE * TICK
	for count: int in [50, 1000]:
		for layout: String in ["spread out", "packed", "resting"]:
			await _race(count, layout)
	await _approach_a_mesh()
	print("bench finished")
	quit()


func _race(count: int, layout: String) -> void:
	var rounds := {"stock": [], "alone": [], "group": []}
	for _round in ROUNDS:
		for kind: String in rounds:
			rounds[kind].append(await _time(count, layout, kind))
	var times := rounds.values().map(Cpu.median)
	var line := "figure %d %s: stock %.2f ms, one by one %.2f ms (%.2f), group %.2f ms (%.2f)"
	var means := [times[0].x, times[1].x, times[1].x / times[0].x, times[2].x, times[2].x / times[0].x]
	var firsts := "; first frames %.1f, %.1f and %.1f ms" % [times[0].y, times[1].y, times[2].y]
	print(line % ([count, layout] + means), firsts)


## The mean frame and the first, in milliseconds of CPU time.
func _time(count: int, layout: String, kind: String) -> Vector2:
	_stage.add_block(Vector3.DOWN / 2, Vector3(600, 1, 600))
	var group := AnyhzGroup.new()
	_stage.add_child(group)
	var side := ceili(sqrt(count))
	var bodies: Array[CharacterBody3D] = []
	for index in count:
		var cell := Vector3(index % side, 0, floori(index / float(side))) - Vector3(side, 0, side) / 2
		var body := CharacterBody3D.new() if kind == "stock" else AnyhzBody3D.new()
		bodies.append(_stage.add_character(body, cell * (0.9 if layout == "packed" else 6.0)))
		body.reparent(group)
	await _stage.ticks(2)
	var stamps: Array[int] = [Cpu.usec()]
	for frame in WARM_UP + FRAMES:
		for body in bodies:
			var walk := _walk(body.position, layout, frame)
			if body is AnyhzBody3D:
				(body as AnyhzBody3D).set_walk(walk * SPEED / 8.0)
				if kind == "alone":
					(body as AnyhzBody3D).advance(TICK)
			else:
				_slide(body, walk)
		if kind == "group":
			group.advance(TICK)
		await physics_frame
		if frame + 1 in [1, WARM_UP, WARM_UP + FRAMES]:
			stamps.append(Cpu.usec())
	_stage.clear()
	return Vector2(float(stamps[3] - stamps[2]) / FRAMES, stamps[1] - stamps[0]) / 1000.0


## A packed crowd chases a point that circles, and one that is spread out wheels in step.
func _walk(place: Vector3, layout: String, frame: int) -> Vector3:
	var turning := Vector3.FORWARD.rotated(Vector3.UP, frame * TICK)
	if layout == "packed":
		return Vector3(place.x, 0, place.z).direction_to(turning * 3.0)
	return Vector3.ZERO if layout == "resting" else turning


func _slide(body: CharacterBody3D, walk: Vector3) -> void:
	var velocity := body.velocity.lerp(walk * SPEED, 1.0 - exp(-10.0 * TICK))
	velocity.y = 0.0 if body.is_on_floor() else body.velocity.y - 20.0 * TICK
	body.velocity = velocity
	body.move_and_slide()


func _approach_a_mesh() -> void:
	_stage.add(StaticBody3D.new(), _stage.grid(CELLS / 2.0, CELLS), Vector3.ZERO)
	var body := _stage.add_body(Vector3.UP * 12)
	await _stage.ticks(2)
	body.set_walk(Vector3(0.6, 0, 0.8))
	var longest := 0
	for _frame in 600:
		var start := Cpu.usec()
		body.advance(TICK)
		longest = maxi(longest, Cpu.usec() - start)
		await physics_frame
	if not body.is_on_floor():
		push_error("the body missed the mesh")
	print("figure the longest advance onto a million triangles: %.1f ms" % (longest / 1000.0))
	_stage.clear()
