extends Node3D
## Wires the arena together, and owns the switches that change the frame rate.

const Controls := preload("res://arena/controls.gd")
const Curves := preload("res://arena/curves.gd")
const Effects := preload("res://arena/effects.gd")
const Hud := preload("res://arena/hud.gd")
const Level := preload("res://arena/level.gd")
const Player := preload("res://arena/player.gd")
const Target := preload("res://arena/target.gd")

## Zero is no cap.
const CAPS: Array[int] = [15, 30, 60, 144, 0]
const STALL_MSEC := 250
const SECONDS_BETWEEN_STALLS := 1.5

var _stalling := false
var _until_stall := 0.0

@onready var _level: Level = $Level
@onready var _curves: Curves = $Curves
@onready var _player: Player = $Player
@onready var _effects: Effects = $Effects
@onready var _hud: Hud = $Hud


func _ready() -> void:
	Controls.bind_all(CAPS.size())
	Engine.max_fps = 144
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	var arsenal := _player.arsenal
	for target in _level.targets:
		arsenal.set_target(target, target.global_position)
	arsenal.shot.connect(_on_shot)
	arsenal.bounced.connect(_effects.spark)
	arsenal.exploded.connect(_effects.explode)
	_player.exact.move_started.connect(_hud.mark_move)
	arsenal.health_changed.connect(_on_health_changed)
	_player.exact.zone_entered.connect(_on_zone_crossed.bind(true))
	_player.exact.zone_exited.connect(_on_zone_crossed.bind(false))


func _process(delta: float) -> void:
	_player.advance(delta)
	_effects.show_grenades(_player.arsenal.get_grenades())
	_effects.show_rope(_player.muzzle(), _player.exact.get_grapple_anchor())
	_hud.show_state(_player, _stalling)
	_until_stall -= delta
	if _stalling and _until_stall <= 0.0:
		_until_stall = SECONDS_BETWEEN_STALLS
		OS.delay_msec(STALL_MSEC)


func _input(event: InputEvent) -> void:
	for index in CAPS.size():
		if event.is_action_pressed("cap_%d" % index):
			Engine.max_fps = CAPS[index]
	if event.is_action_pressed("next_cap"):
		Engine.max_fps = CAPS[(CAPS.find(Engine.max_fps) + 1) % CAPS.size()]
	elif event.is_action_pressed("stalls"):
		_stalling = not _stalling
	elif event.is_action_pressed("help"):
		_hud.shows_help = not _hud.shows_help
	elif event.is_action_pressed("free_mouse"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton and Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _on_zone_crossed(zone: Area3D, is_inside: bool) -> void:
	if zone == _curves.loop_zone:
		_player.exact.tuning.up_from_ground = is_inside


func _on_shot(from: Vector3, to: Vector3) -> void:
	# A streak from the eye itself would be seen end on.
	_effects.trace(from + _player.muzzle_offset(), to)


func _on_health_changed(target: Target, health: float) -> void:
	if health < target.health:
		_hud.mark_hit()
	if health == 0.0:
		_effects.burst(target.global_position, Target.FULL_COLOR)
	target.health = health
