extends Node3D
## Turns input into calls on whichever body is in use, and carries the camera.

const OrdinaryBody := preload("res://arena/ordinary_body.gd")

const START := Vector3(0, 0, 16)
const LOWEST := -25.0
const EYE_HEIGHT := 1.65
const MUZZLE := Vector3(0.35, -0.25, -0.6)
const RADIANS_PER_PIXEL := 0.0025
const RADIANS_PER_SECOND := 3.0
const STEEPEST_LOOK := 1.55

@onready var arsenal: AnyhzArsenal3D = $Arsenal
@onready var _exact: AnyhzBody3D = $Exact
@onready var _ordinary: OrdinaryBody = $Ordinary
@onready var _camera: Camera3D = $Camera


func _ready() -> void:
	arsenal.player = _exact
	_restart()


func _unhandled_input(event: InputEvent) -> void:
	# Events, and not polling, so that a tap within one long frame still counts.
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn((event as InputEventMouseMotion).screen_relative * RADIANS_PER_PIXEL)
	elif event.is_action("jump"):
		arsenal.player.call("set_jump", event.is_pressed())
	elif event.is_action("fire"):
		arsenal.set_firing(event.get_action_strength("fire") > 0.0)
	elif event.is_action("grenade"):
		arsenal.set_throwing(event.get_action_strength("grenade") > 0.0)
	elif event.is_action_pressed("dash"):
		var walk := AnyhzArsenal3D.walk_from_view(_stick(), _aim())
		arsenal.player.call("dash", walk if walk != Vector3.ZERO else _aim())
	elif event.is_action_pressed("switch_body"):
		_switch_body()
	elif event.is_action_pressed("restart"):
		_restart()


func advance(delta: float) -> void:
	var look := Input.get_vector("look_left", "look_right", "look_up", "look_down")
	_turn(look * RADIANS_PER_SECOND * delta)
	arsenal.player.call("steer", _stick(), _camera.rotation.y)
	arsenal.aim(_aim())
	arsenal.advance(delta)
	if not is_exact():
		_ordinary.step(delta)
	if arsenal.player.position.y < LOWEST:
		_restart()
	var eye := _exact.get_eye_offset() if is_exact() else Vector3.UP * EYE_HEIGHT
	_camera.position = arsenal.player.position + eye


func is_exact() -> bool:
	return arsenal.player == _exact


func get_velocity() -> Vector3:
	return arsenal.player.get("velocity")


func get_dash_progress() -> float:
	return arsenal.player.call("get_dash_progress")


func muzzle_offset() -> Vector3:
	return _camera.basis * MUZZLE


func _aim() -> Vector3:
	return -_camera.basis.z


func _stick() -> Vector2:
	return Input.get_vector("left", "right", "forward", "back")


func _turn(radians: Vector2) -> void:
	_camera.rotation.y -= radians.x
	_camera.rotation.x = clampf(_camera.rotation.x - radians.y, -STEEPEST_LOOK, STEEPEST_LOOK)


func _switch_body() -> void:
	var old := arsenal.player
	old.call("set_jump", false)
	arsenal.player = _ordinary if is_exact() else _exact as PhysicsBody3D
	arsenal.player.call("teleport", old.position, old.get("velocity"))


func _restart() -> void:
	arsenal.player.call("teleport", START, Vector3.ZERO)
	_camera.rotation = Vector3.ZERO
