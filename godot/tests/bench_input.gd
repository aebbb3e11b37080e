extends "res://tests/suite.gd"
## The game that `cargo xtask bench-input` presses keys in.

var _body: AnyhzBody3D
var _polls := OS.get_environment("ANYHZ_POLL") == "1"
var _busy := OS.get_environment("ANYHZ_BUSY").to_float()


func _ready() -> void:
	Engine.max_fps = OS.get_environment("ANYHZ_FPS").to_int()
	# Godot's default, which the arena turns off. It moves each delta by up to half a tick.
	Engine.physics_jitter_fix = 0.5
	# Drawing in software would leave no time to be idle in.
	RenderingServer.render_loop_enabled = false
	var key := InputEventKey.new()
	key.physical_keycode = KEY_M
	InputMap.add_action(&"mark")
	InputMap.action_add_event(&"mark", key)
	add_floor()
	_body = add_body()
	if not _polls:
		var controls := AnyhzControls3D.new()
		controls.buttons = [&"mark"]
		_body.add_child(controls)
		_body.button_pressed.connect(_mark.unbind(1))
	await ticks(5)
	print("ready ", DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE))


func _process(delta: float) -> void:
	var until := Time.get_ticks_usec() + roundi(1e6 * _busy / Engine.max_fps)
	while Time.get_ticks_usec() < until:
		pass
	if _polls:
		if Input.is_action_just_pressed(&"mark"):
			_mark()
		_body.steer(Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down"), 0.0)
		_body.set_jump(Input.is_action_pressed(&"ui_accept"))
		_body.advance(delta)


func _mark() -> void:
	var place := _body.position
	print("mark %f %f %f %f" % [_body.get_time(), place.x, place.y, place.z])
