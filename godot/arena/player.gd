extends Node3D
## Plays whichever body is in use, and carries the camera. The anyhz body has controls of its own.

## The feel or the body is another, or the player has gone back to the yard.
signal changed_rules

const OrdinaryBody := preload("res://arena/ordinary_body.gd")

const START := Vector3(0, 0, 16)
const LOWEST := -25.0
const EYE_HEIGHT := 1.65
const MUZZLE := Vector3(0.35, -0.25, -0.6)
const STEEPEST_LOOK := 1.55
const WALL_RUN_LEAN := 0.16
const LEAN_RATE := 10.0
const DROP_OFF_SPEED := 3.0
const FEELS: Array[StringName] = [&"default", &"template", &"strafe"]

var feel := FEELS[0]
## Where a fall puts the player.
var home := START

@onready var arsenal: AnyhzArsenal3D = $Arsenal
@onready var exact: AnyhzBody3D = $Exact
@onready var _controls: AnyhzControls3D = $Exact/Controls
@onready var _debug: Node3D = $Exact/Debug
@onready var _ordinary: OrdinaryBody = $Ordinary
## It is at the eye, and the camera leans within it.
@onready var _view: Node3D = $View
@onready var _camera: Camera3D = $View/Camera


func _ready() -> void:
	arsenal.player = exact
	exact.button_pressed.connect(_on_button_pressed)
	_take_feel()
	restart()


func _unhandled_input(event: InputEvent) -> void:
	# Events, and not polling, so that a tap within one long frame still counts.
	if event.is_action("fire"):
		arsenal.set_firing(event.get_action_strength("fire") > 0.0)
	elif event.is_action("grenade"):
		arsenal.set_throwing(event.get_action_strength("grenade") > 0.0)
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
	elif not is_exact():
		_give_ordinary(event)


func advance(delta: float) -> void:
	if is_exact():
		_advance_exact(delta)
	else:
		_advance_ordinary(delta)
	if arsenal.player.position.y < LOWEST:
		restart()
	var is_on_wall := is_exact() and &"wall_run" in exact.get_active_moves()
	var toward_wall := -exact.get_wall_normal().dot(_view.basis.x)
	var lean := toward_wall * WALL_RUN_LEAN if is_on_wall else 0.0
	_camera.rotation.z = Anyhz.exp_decay(_camera.rotation.z, lean, LEAN_RATE, delta)


func restart() -> void:
	arsenal.player.call("teleport", home, Vector3.ZERO)
	_view.rotation = Vector3.ZERO
	_controls.yaw = 0.0
	_controls.pitch = 0.0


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


## The controls have given the body its input, and put the view in its place afterward.
func _advance_exact(delta: float) -> void:
	arsenal.aim(-_controls.get_view().basis.z)
	arsenal.advance(delta)


func _on_button_pressed(button: StringName) -> void:
	if button == &"boost":
		var walk := exact.get_held_walk()
		exact.dash(walk if walk != Vector3.ZERO else _controls.get_aim())


## The ordinary body takes its input as such bodies do, at the start of a frame.
func _give_ordinary(event: InputEvent) -> void:
	if event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_turn((event as InputEventMouseMotion).screen_relative * _controls.mouse_sensitivity)
	elif event.is_action("jump"):
		_ordinary.set_jump(event.is_pressed())
	elif event.is_action_pressed("boost"):
		var walk := AnyhzArsenal3D.walk_from_view(_stick(), -_view.basis.z)
		_ordinary.dash(walk if walk != Vector3.ZERO else -_view.basis.z)


func _advance_ordinary(delta: float) -> void:
	var look := Input.get_vector("look_left", "look_right", "look_up", "look_down")
	_turn(look * _controls.turn_speed * delta)
	_ordinary.steer(_stick(), _view.rotation.y)
	arsenal.aim(-_view.basis.z)
	arsenal.advance(delta)
	_ordinary.step(delta)
	_view.position = _ordinary.position + Vector3.UP * EYE_HEIGHT


func _stick() -> Vector2:
	return Input.get_vector("left", "right", "forward", "back")


func _turn(radians: Vector2) -> void:
	_view.rotation.y -= radians.x
	_view.rotation.x = clampf(_view.rotation.x - radians.y, -STEEPEST_LOOK, STEEPEST_LOOK)


func _switch_body() -> void:
	var old := arsenal.player
	arsenal.player = _ordinary if is_exact() else exact as PhysicsBody3D
	arsenal.player.call("teleport", old.position, old.get("velocity"))
	_ordinary.set_jump(false)
	_controls.process_mode = Node.PROCESS_MODE_INHERIT if is_exact() else Node.PROCESS_MODE_DISABLED
	if is_exact():
		_controls.yaw = _view.rotation.y
		_controls.pitch = _view.rotation.x
	else:
		_view.rotation = Vector3(_controls.pitch, _controls.yaw, 0.0)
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
