extends "res://tests/both.gd"
## Root motion, facing, destinations, the camera and the animation state.

const ROOT := ^"Skeleton3D:Root"


func test_a_roll_from_an_animation_ends_at_one_place_at_any_rate() -> void:
	add_floor()
	for rate: int in [30, 60, 144, 240]:
		var body := add_body()
		var heard := []
		body.rotation.y = -PI / 2
		for event: Signal in [body.move_started, body.marked, body.move_ended]:
			event.connect(func(name: StringName) -> void: heard.append([name, body.get_time()]))
		body.play_root_motion(_roll(), ROOT)
		for frame in rate:
			if frame == rate / 2:
				check(body.get_motion_name() == &"roll")
				near(body.get_motion_time(), 0.5, 1e-6)
			body.advance(1.0 / rate)
		near(body.position, Vector3(4, 0, 0), 1e-5, "%d Hz" % rate)
		check(heard.map(func(it: Array) -> String: return it[0]) == ["roll", "safe", "roll"])
		near(Vector2(heard[1][1], heard[2][1]), Vector2(0.25, 0.7), 1e-6)
		body.free()


func test_a_motion_turns_the_node_loops_and_is_warped() -> void:
	add_floor()
	var animation := _roll()
	var track := _add_rotation_track(animation)
	animation.rotation_track_insert_key(track, 0.0, Quaternion.IDENTITY)
	animation.rotation_track_insert_key(track, 0.7, Quaternion(Vector3.UP, PI / 2))
	animation.loop_mode = Animation.LOOP_LINEAR
	var body := add_body()
	body.play_root_motion(animation, ROOT)
	body.advance(1.4)
	body.stop_motion()
	near(body.position, Vector3(-4, 0, -4), 1e-4)
	near(body.basis.z, Vector3.FORWARD, 1e-4)

	var motion := AnyhzMotion.from_animation(_roll(), ROOT)
	motion.model_basis = Basis(Vector3.UP, PI)
	motion.speed = 2.0
	body.play_motion(motion)
	body.advance(0.36)
	near(body.position, Vector3(-4, 0, -8), 1e-3, "the model faces +z")
	body.play_motion(motion)
	body.warp_motion(Vector3(-3, 0, -13))
	body.advance(0.36)
	near(body.position, Vector3(-3, 0, -13), 1e-4)


func test_a_2d_motion_is_in_pixels_and_is_mirrored_with_its_node() -> void:
	is_flat = true
	slab("StaticBody", 0, 0, 100)
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), ^"Sprite:position")
	animation.track_insert_key(0, 0.0, Vector2(5, 0))
	animation.track_insert_key(0, 1.0, Vector2(69, 0))
	for side: float in [1.0, -1.0]:
		var body := walker(0, 0)
		body.scale.x = side
		body.play_root_motion(animation, ^"Sprite:position")
		body.advance(1.5)
		near(body.position, Vector2(64 * side, 0), 1e-3)
		body.free()


func test_a_bad_motion_is_one_error_and_changes_nothing() -> void:
	add_floor()
	var body := add_body()
	var state := body.save_state()
	var broken := _roll()
	broken.position_track_insert_key(0, 0.3, Vector3(NAN, 0, 0))
	for bad: Array in [[null, ROOT, "null"], [_roll(), ^"Hip", "no keys"], [broken, ROOT, "position"]]:
		expect_error(bad[2])
		body.play_root_motion(bad[0], bad[1])
	check(body.save_state() == state)


func test_the_node_faces_its_walk_and_that_is_rolled_back() -> void:
	add_floor()
	var body := add_body()
	body.tuning = AnyhzTuning.new()
	body.tuning.set(&"face", 1)
	body.rotation.y = 1.0
	body.advance(0.5)
	near(body.rotation.y, 1.0, 1e-5, "it starts as it was placed")
	var state := body.save_compact_state()
	body.set_walk(Vector3.RIGHT)
	body.advance(1.5)
	near(-body.basis.z, Vector3.RIGHT, 1e-5)
	near(body.get_local_velocity(), Vector3.FORWARD * 8, 1e-4)
	body.face_toward(body.position + Vector3.BACK * 1e5)
	body.advance(1.5)
	near(-body.basis.z, Vector3.BACK, 1e-3)
	body.restore_state(state)
	near(body.rotation.y, 1.0, 1e-5)


func test_a_body_whose_front_is_its_models_is_the_same_one_turned_round() -> void:
	add_floor()
	var ends: Array[Array] = []
	for is_reversed: bool in [false, true]:
		var body := add_body()
		var front := Basis(Vector3.UP, PI * int(is_reversed))
		body.use_model_front = is_reversed
		body.basis = Basis(Vector3.UP, 1.0) * front
		body.tuning = AnyhzTuning.new()
		body.tuning.set(&"face", 1)
		body.orbit_tuning = AnyhzOrbit.new()
		ends.append([body.get_camera_transform().origin])
		body.set_walk(Vector3.RIGHT)
		body.advance(0.1)
		var state := body.save_state()
		body.advance(1.0)
		body.restore_state(state)
		body.recentre_camera()
		body.advance(0.1)
		ends[-1].append_array([(body.basis * front).z, body.get_camera_transform().origin])
		body.free()
	near(spread(ends), 0.0, 1e-5)


func test_it_walks_to_a_point_and_at_a_velocity() -> void:
	await each(_go_to_a_point, [20, 100])


func test_the_camera_and_the_animation_state_are_the_same_at_any_rate() -> void:
	add_floor()
	add_block(Vector3(4, 2, 2), Vector3(3, 4, 1))
	var views: Array[Array] = []
	for rate: int in [30, 60, 240]:
		var body := add_body()
		body.orbit_tuning = AnyhzOrbit.new()
		body.animation_tuning = AnyhzAnimation.new()
		var states := []
		body.animation_changed.connect(states.append)
		body.turn_camera(0.0, -0.3)
		views.append([])
		for frame in 2 * rate:
			body.steer(Vector2.RIGHT if frame < rate else Vector2.ZERO, body.get_camera_yaw())
			body.advance(1.0 / rate)
			if (frame + 1) * 6 % rate == 0:
				views[-1].append(body.get_camera_transform().origin)
		check(states.slice(-4) == [&"walk", &"run", &"walk", &"idle"], str(states))
		near(body.get_distance_walked(), 8.0, 0.05)
		check(views[-1].any(func(place: Vector3) -> bool: return place.z < 1.5), "a wall pulls it in")
		body.free()
	near(spread(views), 0.0, 1e-5)


func test_the_player_in_the_docs_runs_jumps_and_rolls() -> void:
	add_floor()
	var body: AnyhzBody3D = load("res://docs/godot-0.gd").new()
	body.add_child(Camera3D.new(), true)
	body.add_child(load("res://addons/anyhz/example_third_person/model.tscn").instantiate())
	add_character(body).rotation.y = PI
	Input.action_press("ui_right")
	await ticks(40)
	check(body.animations.current_animation == "run" and body.camera.global_position.z > 4.0)
	Input.action_release("ui_right")
	var from := body.position
	var tab := InputEventAction.new()
	tab.action = &"ui_focus_next"
	tab.pressed = true
	get_viewport().push_input(tab)
	await ticks(60)
	near(body.position - from, Vector3.RIGHT * 4.0, 0.01)
	Input.action_press("ui_accept")
	await ticks(10)
	Input.action_release("ui_accept")
	check(body.animations.current_animation == "jump" and body.position.y > 0.5)


func test_a_given_identity_takes_the_place_of_the_models_basis() -> void:
	add_floor()
	var body := add_body()
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	_add_rig(body, dice)
	var motion := AnyhzMotion.from_animation(_roll(), ROOT)
	motion.model_basis = Basis.IDENTITY
	body.play_motion(motion)
	body.advance(1.0)
	near(body.position, Vector3(0, 0, -4), 1e-3)


func test_a_motion_goes_where_the_engine_would_draw_its_model() -> void:
	add_floor()
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	for _rig in 12:
		var body := add_body()
		body.rotation.y = dice.randf() * TAU
		body.use_model_front = dice.randf() < 0.5
		var skeleton := _add_rig(body, dice)
		var player: AnimationPlayer = body.get_node("Model/AnimationPlayer")
		# Level in the world, whichever way the rig has up.
		var to_track := (skeleton.global_basis * skeleton.get_bone_rest(0).basis).inverse()
		var animation := Animation.new()
		animation.track_set_path(animation.add_track(Animation.TYPE_POSITION_3D), ROOT)
		animation.position_track_insert_key(0, 0.0, Vector3.ZERO)
		animation.position_track_insert_key(0, 1.0, to_track * Vector3(dice.randfn(), 0, 3))
		player.get_animation_library(&"").add_animation(&"lunge", animation)
		player.play(&"lunge")
		player.seek(1.0, true)
		var drawn := skeleton.global_transform * skeleton.get_bone_global_pose(1).origin
		body.play_root_motion(animation, ROOT)
		body.advance(1.5)
		check(drawn.length() > 1.0)
		near(body.position, drawn, 1e-4)
		body.free()


func test_a_somersault_is_no_turn_and_ends_in_idle() -> void:
	add_floor()
	var animation := _roll()
	var track := _add_rotation_track(animation)
	for key in 8:
		animation.rotation_track_insert_key(track, key / 10.0, Quaternion(Vector3.LEFT, key * TAU / 7))
	var body := add_body()
	var states := []
	body.animation_tuning = AnyhzAnimation.new()
	body.animation_changed.connect(states.append)
	body.play_root_motion(animation, ROOT)
	for _frame in 60:
		body.advance(1.0 / 60)
		near(body.basis.z, Vector3.BACK, 1e-5)
	check(states == [&"roll", &"idle"], str(states))


func test_a_motion_heeds_the_scale_a_ping_pong_and_a_disabled_track() -> void:
	add_floor()
	var animation := _roll()
	var track := _add_rotation_track(animation)
	animation.rotation_track_insert_key(track, 0.0, Quaternion.IDENTITY)
	animation.rotation_track_insert_key(track, 0.7, Quaternion(Vector3.UP, 1.0))
	animation.track_set_enabled(track, false)
	animation.loop_mode = Animation.LOOP_PINGPONG
	var body := add_body()
	body.scale = Vector3.ONE * 2
	body.play_root_motion(animation, ROOT)
	for end: Vector3 in [Vector3(0, 0, -8), Vector3.ZERO, Vector3(0, 0, -8)]:
		body.advance(0.7)
		near(body.position, end, 1e-3)
		near(body.rotation.y, 0.0, 1e-5)


func test_a_model_that_is_hidden_or_about_to_be_freed_is_passed_over() -> void:
	add_floor()
	var body := add_body()
	var skeletons := [0, 1, 2].map(_add_rig.bind(body, RandomNumberGenerator.new()).unbind(1))
	skeletons[0].get_parent().hide()
	skeletons[1].get_parent().queue_free()
	var skeleton: Skeleton3D = skeletons[2]
	var model := skeleton.global_basis * skeleton.get_bone_rest(0).basis * skeleton.motion_scale
	var motion := AnyhzMotion.from_animation(_roll(), ROOT)
	motion.rises = false
	body.play_motion(motion)
	body.advance(1.0)
	near(body.position, (model * Vector3(0, 0, -4)).slide(Vector3.UP), 1e-3)


func test_the_animation_state_follows_move_and_slide_too() -> void:
	add_floor()
	var body := add_body(Vector3.UP)
	var states := []
	body.animation_tuning = AnyhzAnimation.new()
	body.animation_changed.connect(states.append)
	for _tick in 120:
		await get_tree().physics_frame
		body.velocity = Vector3(5, body.velocity.y - 0.2, 0)
		body.move_and_slide()
	check(states == [&"fall", &"run"], str(states))
	near(body.get_distance_walked(), 8.0, 0.2)
	body.play_root_motion(_roll(), ROOT)
	expect_warning("anyhz: the motion \"roll\" needs advance")
	body.move_and_slide()


func test_the_camera_starts_behind_the_body() -> void:
	var body := add_body()
	body.rotation.y = 2.0
	body.orbit_tuning = AnyhzOrbit.new()
	near(body.get_camera_yaw(), 2.0, 1e-6)


func test_the_chaser_in_the_docs_goes_round_another_and_arrives() -> void:
	var mesh := NavigationMesh.new()
	mesh.vertices = [Vector3(-9, 0, -9), Vector3(9, 0, -9), Vector3(9, 0, 9), Vector3(-9, 0, 9)]
	mesh.add_polygon([0, 1, 2, 3])
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	add_child(region)
	add_floor()
	var pair := []
	for side: float in [-1.0, 1.0]:
		var body: AnyhzBody3D = load("res://docs/godot-crowds-1.gd").new()
		body.agent = NavigationAgent3D.new()
		body.add_child(body.agent)
		body.collided.connect(check.bind(false, "they met").unbind(4))
		pair.append(add_character(body, Vector3(5, 0, 0.1) * side))
		body.chase(Vector3(-5 * side, 0, 0))
	for _frame in 144 * 3:
		await get_tree().process_frame
		OS.delay_usec(100)
	near(pair[0].position, Vector3(5, 0, 0), 1e-4)
	near(pair[1].position, Vector3(-5, 0, 0), 1e-4)


func _go_to_a_point(rate: int) -> void:
	slab("StaticBody", 0, 0, 100)
	var body := walker(0, 0)
	var arrivals := []
	body.arrived.connect(arrivals.append.bind(1))
	for _frame in 2 * rate:
		body.walk_to(at(6.25, 0))
		body.advance(1.0 / rate)
	near(metres(body.position), Vector2(6.25, 0), 1e-6, run)
	check(arrivals.size() == 1, "%s: %s" % [run, arrivals])
	body.set_walk_velocity(at(-3, 0))
	body.advance(2.0)
	near(metres(body.velocity), Vector2(-3, 0), 1e-5, run)


## Four metres forward in 0.7 s, with a bob.
func _roll() -> Animation:
	var animation := Animation.new()
	animation.resource_name = "roll"
	animation.length = 0.7
	animation.track_set_path(animation.add_track(Animation.TYPE_POSITION_3D), ROOT)
	animation.track_set_interpolation_type(0, Animation.INTERPOLATION_CUBIC)
	for key: Array in [[0.0, 1.0, 0.0], [0.1, 1.2, 0.5], [0.45, 1.0, 3.4], [0.7, 1.0, 4.0]]:
		animation.position_track_insert_key(0, key[0], Vector3(0, key[1], -key[2]))
	animation.add_marker(&"safe", 0.25)
	return animation


func _add_rotation_track(animation: Animation) -> int:
	var track := animation.add_track(Animation.TYPE_ROTATION_3D)
	animation.track_set_path(track, ROOT)
	return track


## A model that is turned and scaled at each level, as imported ones are.
func _add_rig(body: Node, dice: RandomNumberGenerator) -> Skeleton3D:
	var turn := func() -> Basis:
		return Basis.from_euler(Vector3(dice.randf(), dice.randf(), dice.randf()) * TAU)
	var model := Node3D.new()
	model.name = "Model"
	model.basis = turn.call() * dice.randf_range(0.01, 2.0)
	var skeleton := Skeleton3D.new()
	skeleton.basis = turn.call()
	skeleton.motion_scale = dice.randf_range(0.5, 2.0)
	skeleton.set_bone_rest(skeleton.add_bone("Armature"), Transform3D(turn.call(), Vector3.ZERO))
	skeleton.set_bone_parent(skeleton.add_bone("Root"), 0)
	skeleton.reset_bone_poses()
	var player := AnimationPlayer.new()
	player.add_animation_library(&"", AnimationLibrary.new())
	model.add_child(skeleton, true)
	model.add_child(player, true)
	body.add_child(model)
	return skeleton
