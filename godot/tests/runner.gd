extends Node
## Plays the arena's course through input events, as a player would.

var _body: AnyhzBody3D
var _controls: AnyhzControls3D


func play(arena: Node) -> void:
	_body = arena.get_node("Player/Exact")
	_controls = arena.get_node("Player/Exact/Controls")
	await _tap("course")
	await _gaps()
	await _walls()
	await _heights()
	for action: String in ["forward", "fly", "jump"]:
		_hold(action, false)


func _gaps() -> void:
	_hold("forward", true)
	_hold("sprint", true)
	await _reach(-1.5)
	await _tap("jump")
	await _reach(-17.5)
	await _tap("jump")
	await _reach(-23)
	await _tap("jump")
	_hold("sprint", false)
	await _reach(-35.5)
	_hold("crouch", true)
	await _reach(-42)
	_hold("crouch", false)
	await _reach(-47.5)
	await _tap("jump")
	await _reach(-50.5)
	await _tap("dash")


func _walls() -> void:
	await _reach(-62)
	_controls.yaw = 0.4
	await _reach(-65.3)
	await _tap("jump")
	await _reach(-68)
	_controls.yaw = 0.05
	await _reach(-78)
	await _tap("jump")
	await _until(_body.is_on_floor)
	await _head_for(-90)
	await _tap("jump")
	await _head_for(-101.5)
	_hold("forward", false)
	var side := "left"
	_hold(side, true)
	await _tap("jump")
	for _leap in 4:
		await _until(func() -> bool: return &"wall_slide" in _body.get_active_moves())
		await _tap("jump")
		_hold(side, false)
		side = "left" if side == "right" else "right"
		_hold(side, true)
	_hold(side, false)
	_hold("forward", true)


func _heights() -> void:
	await _head_for(-119.5)
	await _tap("jump")
	await _reach(-122)
	_look_along(Vector3(-40, 27.5, -132) - _controls.get_view().origin)
	_hold("grapple", true)
	await _reach(-139)
	_hold("grapple", false)
	_look_along(Vector3.FORWARD)
	await _tap("jump")
	await _reach(-158)
	_controls.pitch = -0.7
	await _reach(-165.5)
	_controls.pitch = 0.7
	await _reach(-172)
	_controls.pitch = 0.0
	await _reach(-197)
	await _tap("fly")
	_hold("jump", true)
	await _until(func() -> bool: return _body.position.y > 24.0)


## Steers for the middle of the lane.
func _head_for(z: float) -> void:
	while _body.position.z > z and _is_in_time():
		_controls.yaw = atan2(_body.position.x + 40.0, 2.0)
		await _end_of_frame()
	_controls.yaw = 0.0


func _look_along(way: Vector3) -> void:
	_controls.yaw = atan2(-way.x, -way.z)
	_controls.pitch = asin(way.normalized().y)


func _reach(z: float) -> void:
	await _until(func() -> bool: return _body.position.z <= z)


func _until(is_met: Callable) -> void:
	while not is_met.call() and _is_in_time():
		await _end_of_frame()


## Events that are sent then are heard in the next frame, as the engine's own are.
func _end_of_frame() -> void:
	await get_tree().create_timer(0.0).timeout


func _is_in_time() -> bool:
	return _body.get_time() < 60.0


func _tap(action: String) -> void:
	_hold(action, true)
	await _end_of_frame()
	_hold(action, false)


func _hold(action: String, is_held: bool) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = is_held
	Input.parse_input_event(event)
	Input.flush_buffered_events()
