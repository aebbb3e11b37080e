extends "res://tests/player.gd"
## The controls nodes, and the scenes that need no script.

var _body: AnyhzBody3D
var _controls: AnyhzControls3D


## Can handle every event first.
class Menu:
	extends Node
	var takes_all := false

	func _input(_event: InputEvent) -> void:
		if takes_all:
			get_viewport().set_input_as_handled()


func test_the_ui_actions_walk_as_the_body_first_faced_and_the_mouse_turns() -> void:
	add_floor()
	var body := add_body()
	body.rotation.y = PI / 2.0
	var controls := add_controls(body)
	var camera := Camera3D.new()
	body.add_child(camera)
	await frames(2)
	key(KEY_UP)
	await frames(72)
	near(body.position, Vector3.LEFT * walked(0.5), 1e-4)
	check(not controls.was_timed(), "no window heard that key")
	move_mouse(Vector2(PI / 2.0, -0.5) / controls.mouse_sensitivity)
	await frames(288)
	near(body.velocity, Vector3.FORWARD * 8.0, 1e-3)
	near(camera.global_position, body.position + body.get_eye_offset(), 1e-4)
	near(camera.global_rotation, Vector3(0.5, 0, 0), 1e-5)


func test_a_view_off_the_windows_centre_has_the_mouse_and_starts_along_a_models_front() -> void:
	var container := SubViewportContainer.new()
	var view := SubViewport.new()
	container.position = Vector2(4000, 0)
	container.add_child(view)
	add_child(container)
	var body := add_body()
	body.use_model_front = true
	body.reparent(view)
	var controls := add_controls(body)
	await frames(2)
	near(-controls.get_view().basis.z, Vector3.BACK, 1e-5)
	move_mouse(Vector2(PI / 2.0, 0) / controls.mouse_sensitivity)
	await frames(4)
	near(-controls.get_view().basis.z, Vector3.LEFT, 1e-5)


func test_the_view_has_limits_and_a_stick_and_can_be_inverted_or_dragged() -> void:
	await _start()
	_controls.max_pitch = 0.3
	move_mouse(Vector2(0, -1e4))
	tilt(JOY_AXIS_RIGHT_X, 1.0)
	await frames(36)
	near(Vector2(_controls.yaw, _controls.pitch), Vector2(-0.25 * _controls.turn_speed, 0.3), 1e-5)
	tilt(JOY_AXIS_RIGHT_X, 0.0)
	_controls.invert_pitch = true
	_controls.mouse_look = AnyhzControls3D.MOUSE_LOOK_DRAG
	await frames(1)
	move_mouse(Vector2(0, -100))
	move_mouse(Vector2.ZERO, MOUSE_BUTTON_MASK_LEFT)
	move_mouse(Vector2(0, -50), MOUSE_BUTTON_MASK_RIGHT)
	await frames(1)
	near(_controls.pitch, 0.2, 1e-6)


func test_taps_within_a_frame_count_once_each_and_leave_the_engines_input_alone() -> void:
	await _start()
	_controls.buttons = [&"ui_select"]
	var heard: Array[StringName] = []
	_body.button_pressed.connect(heard.append)
	_body.jumped.connect(heard.append.bind(&"jump"))
	await frames(1)
	for _tap in 3:
		key(KEY_SPACE)
		key(KEY_SPACE, true, true)
		key(KEY_SPACE, false)
	check(Input.is_action_just_pressed("ui_accept"))
	await frames(5)
	check(heard.count(&"ui_select") == 3 and heard.count(&"jump") == 1, str(heard))
	check(not Input.is_action_just_pressed("ui_accept") and not _body.is_button_held(&"ui_select"))


func test_a_press_just_after_a_release_counts_though_godot_calls_it_an_echo() -> void:
	await _start()
	_controls.buttons = [&"ui_home"]
	var heard: Array[StringName] = []
	_body.button_pressed.connect(heard.append)
	key(KEY_HOME)
	await frames(2)
	key(KEY_HOME, false)
	key(KEY_HOME, true, true)
	await frames(2)
	check(heard.size() == 2 and _body.is_button_held(&"ui_home"))


func test_a_press_that_was_handled_is_ignored_and_such_a_release_is_not() -> void:
	await _start()
	var menu := Menu.new()
	add_child(menu)
	key(KEY_LEFT)
	await frames(2)
	check(_body.get_held_walk() == Vector3.LEFT)
	menu.takes_all = true
	key(KEY_LEFT, false)
	key(KEY_UP)
	move_mouse(Vector2.ONE * 99)
	await frames(2)
	check(_body.get_held_walk() == Vector3.ZERO and _controls.yaw == 0.0)

	menu.takes_all = false
	var field := LineEdit.new()
	add_child(field)
	field.grab_focus()
	key(KEY_ENTER)
	await frames(5)
	check(_body.is_on_floor())


func test_a_pause_stops_it_and_keeps_only_the_keys_that_are_still_down() -> void:
	await _start()
	key(KEY_LEFT)
	key(KEY_UP)
	await frames(9)
	get_tree().paused = true
	var time := _body.get_time()
	key(KEY_LEFT, false)
	key(KEY_SPACE)
	await frames(9)
	check(_body.get_time() == time)
	get_tree().paused = false
	key(KEY_SPACE, true, true)
	await frames(9)
	check(_body.get_held_walk() == Vector3.FORWARD and _body.is_on_floor())


func test_time_scale_slows_the_body_and_not_the_mouse() -> void:
	await _start()
	for time_scale: float in [0.25, 0.0]:
		Engine.time_scale = time_scale
		await frames(1)
		var before := Vector2(_body.get_time(), _controls.yaw)
		move_mouse(Vector2(100, 0))
		await frames(8)
		var after := Vector2(_body.get_time(), _controls.yaw)
		near(after - before, Vector2(8 * FRAME * time_scale, -0.2), 1e-6)


func test_no_key_sticks() -> void:
	var ways: Array[Callable] = [
		func() -> void: get_window().focus_exited.emit(),
		func() -> void: Input.joy_connection_changed.emit(3, false),
		func() -> void: _controls.enabled = false,
		func() -> void: _controls.left_action = &"ui_home",
		func() -> void: _controls.free(),
	]
	for way in ways:
		await _start()
		tilt(JOY_AXIS_LEFT_X, -1.0, 3)
		await frames(2)
		check(_body.get_held_walk() == Vector3.LEFT)
		way.call()
		await frames(2)
		check(_body.get_held_walk() == Vector3.ZERO, "way %d" % ways.find(way))
		tilt(JOY_AXIS_LEFT_X, 0.0, 3)
		clear()


func test_a_restored_state_takes_the_keys_as_they_are_now() -> void:
	await _start()
	_controls.buttons = [&"ui_home"]
	await frames(1)
	var idle := _body.save_state()
	key(KEY_LEFT)
	key(KEY_HOME)
	await frames(9)
	var busy := _body.save_state()
	_body.restore_state(idle)
	await frames(1)
	check(_body.get_held_walk() == Vector3.LEFT and _body.is_button_held(&"ui_home"))
	key(KEY_LEFT, false)
	key(KEY_HOME, false)
	await frames(1)
	_body.restore_state(busy)
	await frames(1)
	check(_body.get_held_walk() == Vector3.ZERO and not _body.is_button_held(&"ui_home"))


func test_three_players_with_their_own_devices_share_a_group() -> void:
	add_floor()
	var group := AnyhzGroup.new()
	add_child(group)
	var bodies: Array[AnyhzBody3D] = []
	for pad: int in [AnyhzControls3D.GAMEPAD_NONE, 0, 1]:
		bodies.append(add_body(Vector3(0, 0, 20 * bodies.size())))
		bodies[-1].reparent(group)
		var controls := add_controls(bodies[-1])
		controls.gamepad = pad
		controls.use_keyboard = pad < 0
	await frames(2)
	var start := group.get_time()
	key(KEY_LEFT)
	tilt(JOY_AXIS_LEFT_X, 1.0, 0)
	tilt(JOY_AXIS_LEFT_X, -0.6, 1)
	await frames(72)
	near(group.get_time() - start, 0.5, 1e-6)
	near(bodies[0].position.x, -walked(0.5), 1e-4)
	near(bodies[1].position.x, walked(0.5), 1e-4)
	near(bodies[2].get_held_walk(), Vector3.LEFT * 0.5, 1e-6)


func test_a_script_can_press_actions_and_advance_the_body_itself() -> void:
	await _start()
	Input.action_press("ui_right", 0.6)
	get_tree().process_frame.connect(_body.advance.bind(FRAME))
	var start := _body.get_time()
	await frames(9)
	near(_body.get_time() - start, 9 * FRAME, 1e-6)
	near(_body.get_held_walk(), Vector3.RIGHT * 0.5, 1e-6)
	Input.action_release("ui_right")
	await frames(1)
	check(_body.get_held_walk() == Vector3.ZERO)


func test_fingers_walk_look_and_jump() -> void:
	await _start()
	touch(0, Vector2(0.2, 0.8))
	drag(0, Vector2(0.2, 0.5))
	touch(1, Vector2(0.7, 0.3))
	drag(1, Vector2(0.6, 0.3), Vector2(-100, 0))
	touch(2, Vector2(0.9, 0.9))
	await frames(9)
	near(_body.get_held_walk(), Vector3.FORWARD.rotated(Vector3.UP, 0.5), 1e-5)
	check(not _body.is_on_floor())
	touch(0, Vector2.ZERO, false)
	await frames(1)
	check(_body.get_held_walk() == Vector3.ZERO)


func test_on_a_wall_the_walk_and_the_view_turn_with_up() -> void:
	add_block(Vector3(-0.5, 0, 0), Vector3(1, 200, 200))
	var body := add_body(Vector3.RIGHT)
	body.up_direction = Vector3.RIGHT
	var controls := add_controls(body)
	key(KEY_UP)
	controls.yaw = PI / 2.0
	await frames(288)
	var view := controls.get_view().basis
	check(body.is_on_floor())
	near(view.y, Vector3.RIGHT, 1e-3)
	near(body.velocity, -view.z * 8.0, 0.02)
	near(controls.get_aim(), -view.z, 1e-3)


func test_the_first_person_scene_sprints_crouches_and_dashes() -> void:
	add_floor()
	var body: AnyhzBody3D = open_player("first_person")
	await frames(2)
	key(KEY_W)
	key(KEY_SHIFT)
	await frames(144)
	near(body.velocity.z, -8.0 * body.move_set.sprint.speed_scale, 0.01)
	key(KEY_C)
	key(KEY_Q)
	await frames(2)
	check(body.is_crouching() and body.get_dash_progress() < 0.5)


func test_the_third_person_scene_faces_its_walk_under_an_orbit_camera() -> void:
	add_floor()
	var body: AnyhzBody3D = open_player("third_person")
	var camera: Camera3D = body.get_node("Camera")
	await frames(2)
	move_mouse(Vector2(-PI / 2.0 / 0.002, 0))
	key(KEY_D)
	await frames(216)
	near(body.velocity, Vector3.FORWARD * 8.0, 0.01)
	near(camera.global_rotation, Vector3(-0.3, PI / 2.0, 0), 1e-5)
	check(camera.global_position.x > 4.0)
	key(KEY_D, false)
	key(KEY_S)
	await frames(216)
	near(-body.global_basis.z, Vector3.RIGHT, 0.01)
	body.recentre_camera()
	key(KEY_S, false)
	await frames(216)
	near(-camera.global_basis.z.x, cos(0.3), 0.01)


func test_the_platformer_scene_runs_jumps_and_dashes() -> void:
	add_flat(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2.ZERO)
	var body: AnyhzBody2D = open_player("platformer")
	await frames(2)
	key(KEY_A)
	key(KEY_W)
	await frames(36)
	near(body.velocity, Vector2.LEFT * 11.25 * 32.0, 0.01)
	key(KEY_SPACE)
	await frames(9)
	key(KEY_Q)
	await frames(2)
	check(body.position.y < -10.0 and &"dash" in body.get_active_moves())


func test_2d_controls_walk_a_top_down_body_and_a_handler_may_remove_them() -> void:
	var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), CircleShape2D.new(), Vector2.ZERO)
	body.top_down = true
	var controls := AnyhzControls2D.new()
	controls.buttons = [&"ui_home"]
	body.add_child(controls)
	body.button_pressed.connect(body.remove_child.bind(controls).unbind(1))
	await frames(2)
	key(KEY_DOWN)
	await frames(72)
	near(body.position, Vector2.DOWN * walked(0.5) * body.pixels_per_meter, 0.01)
	key(KEY_HOME)
	await frames(2)
	check(body.get_held_walk() == Vector2.ZERO)
	controls.free()


func test_each_mistake_is_told_once_and_the_rest_still_works() -> void:
	expect_error("it must be a child of an AnyhzBody3D")
	add_child(AnyhzControls3D.new())
	await _start()
	expect_error('the Input Map has no action "leap"')
	_controls.jump_action = &"leap"
	await frames(2)
	expect_error("mouse_sensitivity")
	_controls.mouse_sensitivity = NAN
	await frames(2)
	expect_error("turn_speed")
	_controls.turn_speed = -1.0
	await frames(2)
	expect_error("yaw")
	_controls.yaw = INF
	move_mouse(Vector2(100, 0))
	await frames(2)
	near(_controls.yaw, -0.2, 1e-6)


func _start() -> void:
	add_floor()
	_body = add_body()
	_controls = add_controls(_body)
	await frames(2)
