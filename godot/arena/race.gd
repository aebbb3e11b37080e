extends Node
## Times a run of the course on the body's own clock, so that a time is the same at any frame rate.

const Course := preload("res://arena/course.gd")
const Player := preload("res://arena/player.gd")

## The best time with each feel, in seconds.
var best: Dictionary = {}

var _started_at := NAN
var _last := 0.0

@onready var _course: Course = $"../Course"
@onready var _player: Player = $"../Player"


func _ready() -> void:
	_player.exact.zone_entered.connect(_on_zone_entered)
	_player.exact.move_started.connect(_on_move_started)
	_player.changed_rules.connect(_abandon)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("course"):
		_player.home = _course.start_place()
		_player.restart()
		_abandon()


func is_running() -> bool:
	return not is_nan(_started_at)


## The time of this run so far, or of the last.
func seconds() -> float:
	return _player.exact.get_time() - _started_at if is_running() else _last


func _on_zone_entered(zone: Area3D) -> void:
	if zone == _course.start_line:
		_started_at = _player.exact.get_time()
	elif zone == _course.finish_line and is_running():
		_last = seconds()
		_started_at = NAN
		best[_player.feel] = minf(best.get(_player.feel, INF), _last)
	elif zone == _course.jump_pad:
		_player.exact.velocity = Course.PAD_THROW
	elif zone in _course.checkpoints:
		_player.home = zone.global_position + Vector3.DOWN * 2.0


func _on_move_started(move: StringName) -> void:
	if move == &"fly":
		_abandon()


func _abandon() -> void:
	_started_at = NAN
	_last = 0.0
