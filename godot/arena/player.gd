extends Node3D
## Turns input into calls on whichever body is in use, and carries the camera.

## The feel or the body is another, or the player has gone back to the yard.
signal changed_rules

const OrdinaryBody := preload("res://arena/ordinary_body.gd")

const START := Vector3(0, 0, 16)
const LOWEST := -25.0
const EYE_HEIGHT := 1.65
const MUZZLE := Vector3(0.35, -0.25, -0.6)
const RADIANS_PER_PIXEL := 0.0025
const RADIANS_PER_SECOND := 3.0
const STEEPEST_LOOK := 1.55
const WALL_RUN_LEAN := 0.16
const LEAN_RATE := 10.0
const DROP_OFF_SPEED := 3.0
const FEELS: Array[StringName] = [&"default", &"template", &"strafe"]
const BUTTONS: Array[StringName] = [&"dash", &"sprint", &"grapple", &"fly"]

var feel := FEELS[0]
## Where a fall puts the player.
var home := START

@onready var arsenal: AnyhzArsenal3D = $Arsenal
@onready var exact: AnyhzBody3D = $Exact
@onready var _debug: Node3D = $Exact/Debug
@onready var _ordinary: OrdinaryBody = $Ordinary
## It is tilted to the body's up, and the camera turns within it.
@onready var _view: Node3D = $View
@onready var _camera: Camera3D = $View/Camera


func _ready() -> void:
	arsenal.player = exact
	_take_feel()
	restart()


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
	elif event.is_action_pressed("boost"):
		var walk := _view.basis * AnyhzArsenal3D.walk_from_view(_stick(), -_camera.basis.z)
		arsenal.player.call("dash", walk if walk != Vector3.ZERO else _aim())
	elif event.is_action_pressed("switch_body"):
		_switch_body()
	elif event.is_action_pressed("restart"):
		home = START
		restart()
		changed_rules.emit()
	elif event.is_action_pressed("feel"):
		feel = FEELS[(FEELS.find(feel) + 1) % FEELS.size()]
		_take_feel()
	elif event.is_action_pressed("debug"):
		_debug.visible = not _debug.visible
	elif event.is_action("crouch"):
		exact.set_crouch(event.is_pressed())
	for button in BUTTONS:
		if event.is_action(button) and (is_exact() or not event.is_pressed()):
			exact.set_button(button, event.is_pressed())


func advance(delta: float) -> void:
	var look := Input.get_vector("look_left", "look_right", "look_up", "look_down")
	_turn(look * RADIANS_PER_SECOND * delta)
	arsenal.player.call("steer", _stick(), _camera.rotation.y)
	arsenal.aim(_aim())
	exact.set_aim(_aim())
	arsenal.advance(delta)
	if not is_exact():
		_ordinary.step(delta)
	if arsenal.player.position.y < LOWEST:
		restart()
	var eye := exact.get_eye_offset() if is_exact() else Vector3.UP * EYE_HEIGHT
	_view.basis = exact.get_up_basis() if is_exact() else Basis.IDENTITY
	_view.position = arsenal.player.position + _view.basis * eye
	var is_on_wall := &"wall_run" in exact.get_active_moves()
	var toward_wall := -exact.get_wall_normal().dot(_camera.global_basis.x)
	var lean := toward_wall * WALL_RUN_LEAN if is_on_wall else 0.0
	_camera.rotation.z = Anyhz.exp_decay(_camera.rotation.z, lean, LEAN_RATE, delta)


func restart() -> void:
	arsenal.player.call("teleport", home, Vector3.ZERO)
	_camera.rotation = Vector3.ZERO


func is_exact() -> bool:
	return arsenal.player == exact


func get_velocity() -> Vector3:
	return arsenal.player.get("velocity")


func get_dash_progress() -> float:
	return arsenal.player.call("get_dash_progress")


func muzzle() -> Vector3:
	return _camera.global_transform * MUZZLE


func muzzle_offset() -> Vector3:
	return _camera.global_basis * MUZZLE


func _aim() -> Vector3:
	return -_camera.global_basis.z


func _stick() -> Vector2:
	return Input.get_vector("left", "right", "forward", "back")


func _turn(radians: Vector2) -> void:
	_camera.rotation.y -= radians.x
	_camera.rotation.x = clampf(_camera.rotation.x - radians.y, -STEEPEST_LOOK, STEEPEST_LOOK)


func _switch_body() -> void:
	var old := arsenal.player
	old.call("set_jump", false)
	arsenal.player = _ordinary if is_exact() else exact as PhysicsBody3D
	arsenal.player.call("teleport", old.position, old.get("velocity"))
	changed_rules.emit()


func _take_feel() -> void:
	var moves := AnyhzMoves.from_feel(feel)
	moves.air_jump = AnyhzAirJump.new()
	moves.dash = AnyhzDash.new()
	moves.sprint = AnyhzSprint.new()
	moves.slide = AnyhzSlide.new()
	moves.wall_slide = AnyhzWallSlide.new()
	moves.wall_jump = AnyhzWallJump.new()
	moves.wall_run = AnyhzWallRun.new()
	moves.mantle = AnyhzMantle.new()
	moves.ladder = AnyhzLadder.new()
	moves.swim = AnyhzSwim.new()
	moves.fly = AnyhzFly.new()
	moves.grapple = AnyhzGrapple.new()
	exact.move_set = moves
	exact.tuning = AnyhzTuning.from_feel(feel)
	exact.tuning.drop_off_speed = DROP_OFF_SPEED
	changed_rules.emit()
