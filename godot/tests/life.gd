extends "res://tests/suite.gd"
## A body's life in a scene: copies, saves, notifications, threads and interpolation.

const LISTENER := """extends AnyhzBody3D
var seen := []
func _notification(what: int) -> void:
	if what == NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
		seen.append([position, velocity, is_on_floor(), get_time(), get_eye_offset()])
"""


func test_a_body_that_is_disabled_can_be_teleported() -> void:
	add_floor()
	var body := add_body()
	body.advance(0.1)
	body.process_mode = PROCESS_MODE_DISABLED
	body.teleport(Vector3(9, 0, 9))
	body.process_mode = PROCESS_MODE_INHERIT
	body.advance(0.1)
	near(body.position, Vector3(9, 0, 9), 1e-5)
	check((body as CharacterBody3D).is_on_floor())


func test_a_save_out_of_the_tree_has_the_place_that_it_was_given() -> void:
	add_floor()
	var body := add_body()
	body.advance(0.1)
	remove_child(body)
	body.position = Vector3(9, 5, 9)
	body.velocity = Vector3.UP
	var state := body.save_state()
	body.position = Vector3.ZERO
	check(body.restore_state(state) and body.position == Vector3(9, 5, 9))
	add_child(body)
	body.advance(0.1)
	near(body.position, Vector3(9, 5, 9), 1e-5)


func test_a_duplicate_has_the_velocity() -> void:
	var body := add_body()
	body.collision_layer = 0
	body.add_impulse(Vector3(3, 9, 0))
	body.advance(0.1)
	var copy: AnyhzBody3D = body.duplicate()
	add_child(copy)
	for each: AnyhzBody3D in [body, copy]:
		each.advance(0.5)
	near(copy.position, body.position, 1e-5)


func test_a_restore_in_a_new_scene_keeps_its_zones_and_tells_of_none_that_has_gone() -> void:
	var state: PackedByteArray
	for round_number in 3:
		add_floor()
		var areas := [] if round_number == 2 else [add(Area3D.new(), box(Vector3.ONE * 4), Vector3.ZERO)]
		var body := add_body()
		await ticks(2)
		var heard := []
		if state:
			body.zone_entered.connect(heard.append)
			body.zone_exited.connect(heard.append)
			body.restore_state(state)
		body.advance(0.1)
		check(heard.is_empty() and body.get_zones() == areas, str(heard, body.get_zones()))
		if not state:
			state = body.save_state()
		clear()


func test_a_script_can_read_its_body_when_told_that_it_has_moved() -> void:
	add_floor()
	var script := GDScript.new()
	script.source_code = LISTENER
	script.reload()
	var body: AnyhzBody3D = add_character(script.new(), Vector3.UP * 0.2)
	body.set_notify_local_transform(true)
	await ticks(2)
	var moves := [body.advance.bind(0.5), body.move_and_slide, body.teleport.bind(Vector3.ONE)]
	for move: Callable in moves:
		body.seen.clear()
		move.call()
		check(body.seen[-1].slice(0, 3) == [body.position, body.velocity, body.is_on_floor()])


func test_bodies_that_share_their_settings_can_be_made_on_many_threads() -> void:
	var tuning := AnyhzTuning.new()
	var move_set := AnyhzMoves.from_feel(&"platformer")
	var kept := []
	kept.resize(2000)
	var make := func(index: int) -> void:
		var body := AnyhzBody3D.new()
		body.tuning = tuning
		body.move_set = move_set
		kept[index] = body.tuning == tuning
		body.free()
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(make, 2000, 4))
	check(kept.count(true) == 2000)


func test_interpolation_is_off_while_it_moves_in_frames_unless_it_was_chosen() -> void:
	get_tree().physics_interpolation = true
	var body := add_body()
	var chosen := add_body(Vector3.RIGHT * 5)
	chosen.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_ON
	await get_tree().process_frame
	body.advance(0.01)
	chosen.advance(0.01)
	check(not body.is_physics_interpolated() and chosen.is_physics_interpolated())
	await ticks(3)
	body.advance(0.01)
	check(body.is_physics_interpolated())
	get_tree().physics_interpolation = false
