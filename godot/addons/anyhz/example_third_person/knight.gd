extends AnyhzBody3D
## What the player and the enemies share: a roll, a strike, being knocked down, and the pose.

const Knight := preload("knight.gd")

## In metres: how far a blade reaches, and what one cycle of each gait covers.
const REACH := 2.0
const STRIDES := {&"walk": 1.5, &"run": 3.6}
const FADE := 0.1
const KNOCKBACK := Vector2(7.0, 4.0)

@export var colour := Color.WHITE
## For how long its strike knocks another down, in seconds.
@export var knock_out := 1.0

## Those that its strike can hit.
var foes: Array[Knight] = []

@onready var _animations: AnimationPlayer = $Model/AnimationPlayer


func _ready() -> void:
	var cloth: StandardMaterial3D = $Model/Skeleton3D/Chest/Tabard.material_override
	cloth.albedo_color = colour
	_animations.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	marked.connect(_hit_foes.unbind(1))


func is_down() -> bool:
	return get_timer_left(&"down") > 0.0


func is_free() -> bool:
	return is_on_floor() and not is_down() and get_motion_name() == &""


func roll() -> void:
	if is_free():
		_play(&"roll")


## Turns to a foe that is within `leap` metres, and ends a blade's length from it.
func strike(leap: float) -> void:
	if not is_free():
		return
	var foe := nearest_foe(leap)
	var way := (foe.global_position - global_position) * Vector3(1, 0, 1) if foe else Vector3.ZERO
	if way != Vector3.ZERO:
		global_rotation.y = atan2(-way.x, -way.z)
	_play(&"strike")
	if way != Vector3.ZERO:
		warp_motion(global_position + way.move_toward(Vector3.ZERO, REACH / 2.0))


## The nearest that is on its feet, if that is `within` some metres.
func nearest_foe(within: float) -> Knight:
	var nearest: Knight = null
	for foe in foes:
		var distance := global_position.distance_to(foe.global_position)
		if distance < within and not foe.is_down():
			nearest = foe
			within = distance
	return nearest


## A roll dodges it.
func take_hit(way: Vector3, seconds: float) -> void:
	if is_down() or get_motion_name() == &"roll":
		return
	stop_motion()
	set_walk(Vector3.ZERO)
	add_impulse(way * KNOCKBACK.x + Vector3.UP * KNOCKBACK.y)
	start_timer(&"down", seconds)


## Runs after each advance. Motions follow the body's clock, and gaits how far it has walked.
func pose(delta: float) -> void:
	var shown := &"down" if is_down() else get_animation_state()
	if _animations.has_animation(shown) and shown != _animations.assigned_animation:
		_animations.play(shown, FADE)
	_animations.advance(delta)
	if shown == get_motion_name():
		_animations.seek(get_motion_time(), true)
	elif shown in STRIDES:
		_animations.seek(fposmod(get_distance_walked() / STRIDES[shown], 1.0), true)


func _play(animation: StringName) -> void:
	play_root_motion(_animations.get_animation(animation), _animations.root_motion_track)


## The strike's animation has a marker at the instant that the blade comes down.
func _hit_foes() -> void:
	for foe in foes:
		var way := foe.global_position - global_position
		if way.length() < REACH and way.dot(-global_basis.z) > 0.0:
			foe.take_hit(way.slide(Vector3.UP).normalized(), knock_out)
