extends "res://tests/suite.gd"
## `move_and_slide`, beside Godot's own bodies with the same script.

## The usual script, in either number of dimensions.
const USUAL := """extends %s
var speed: float
var jump: float
func _physics_process(delta: float) -> void:
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif Input.is_action_just_pressed("ui_accept"):
		velocity.y = jump
	velocity.x = Input.get_axis("ui_left", "ui_right") * speed
	%s
	move_and_slide()
"""
const SIDEWAYS := 'velocity.z = Input.get_axis("ui_up", "ui_down") * speed'

## The tick at which each key goes down or up.
const KEYS := {
	40: "ui_right", 60: "ui_accept", 62: "ui_accept", 80: "ui_up", 150: "ui_accept", 170: "ui_right"
}


func test_a_3d_script_takes_the_same_path_with_only_extends_changed() -> void:
	add_floor()
	var bodies := []
	for base: String in ["CharacterBody3D", "AnyhzBody3D"]:
		bodies.append(add_character(_usual(base, SIDEWAYS, 5.0, 4.5), Vector3.UP))
	near(await _widest_gap(bodies), 0.0, 0.01)
	check(bodies[1].position.x > 10.0 and bodies[1].position.z < -10.0)


func test_a_2d_script_takes_the_same_path_with_only_extends_changed() -> void:
	add_flat(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2(0, 100))
	var bodies := []
	for base: String in ["CharacterBody2D", "AnyhzBody2D"]:
		bodies.append(add_flat(_usual(base, "", 300.0, -400.0), CapsuleShape2D.new(), Vector2.ZERO))
	near(await _widest_gap(bodies), 0.0, 0.01 * 32.0)
	check(bodies[1].position.x > 600.0)


func test_it_climbs_stairs_and_slides_along_a_slanted_wall_by_the_whole_velocity() -> void:
	add_floor()
	for step in 4:
		add_block(Vector3(52 + 0.4 * step, 0, 0), Vector3(100, 0.5 * (step + 1), 200))
	var wall := StaticBody3D.new()
	wall.rotation.y = PI / 4
	add(wall, box(Vector3(1, 9, 90)), Vector3(8, 0, 0))
	var body := add_body()
	for _tick in 150:
		await ticks(1)
		body.velocity.x = 4.0
		body.velocity.z = 1.0
		check(body.move_and_slide())
	check(body.is_on_wall() and body.is_on_floor() and not body.is_on_wall_only())
	near(body.position.y, 1.0, 1e-5)
	near(body.velocity, Vector3(2.5, 0, 2.5), 1e-4)


func test_the_velocity_leaves_out_a_moving_floor_until_it_is_left() -> void:
	add_floor().constant_linear_velocity = Vector3.RIGHT * 3
	var body := add_body(Vector3.UP * 0.1)
	for _tick in 30:
		await ticks(1)
		body.velocity.y -= 0.2
		body.move_and_slide()
	check(body.velocity == Vector3.ZERO and body.get_real_velocity() == Vector3.RIGHT * 3)
	body.velocity.y = 5.0
	check(body.is_on_floor())
	body.move_and_slide()
	check(body.velocity == Vector3(3, 5, 0) and not body.is_on_floor())


func test_a_script_that_stops_at_a_ceiling_falls_again() -> void:
	add_block(Vector3(0, 2.5, 0), Vector3(9, 1, 9))
	var body := add_body()
	var bumps := 0
	body.velocity.y = 5.0
	for _tick in 30:
		await ticks(1)
		body.velocity.y = 0.0 if body.is_on_ceiling_only() else body.velocity.y - 0.2
		body.move_and_slide()
		bumps += int(body.is_on_ceiling())
	check(bumps == 1 and body.position.y < -0.5)


func test_exact_moves_can_be_mixed_in() -> void:
	add_floor()
	var body := add_body()
	await ticks(1)
	body.move_and_slide()
	body.velocity.x = 2.0
	body.set_jump(true)
	near(body.velocity, Vector3(2, sqrt(60.0), 0), 1e-5)
	body.advance(sqrt(60.0) / 20.0)
	near(body.position.y, 1.5, 1e-5)


func _usual(base: String, sideways: String, speed: float, jump: float) -> Node:
	var script := GDScript.new()
	script.source_code = USUAL % [base, sideways]
	script.reload()
	var body: Node = script.new()
	body.speed = speed
	body.jump = jump
	body.collision_layer = 0
	return body


func _widest_gap(bodies: Array) -> float:
	var widest := 0.0
	for tick in 240:
		await ticks(1)
		widest = maxf(widest, bodies[0].position.distance_to(bodies[1].position))
		if tick in KEYS and Input.is_action_pressed(KEYS[tick]):
			Input.action_release(KEYS[tick])
		elif tick in KEYS:
			Input.action_press(KEYS[tick])
	for key: String in KEYS.values():
		Input.action_release(key)
	return widest
