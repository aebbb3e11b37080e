class_name AnyhzDebug2D
extends Node2D
## Draws what its parent [AnyhzBody2D] touches, its state and its predicted path.

const Debug := preload("debug.gd")

## The length of a normal, in pixels.
const NORMAL := 16.0

## How far ahead to draw the path.
@export_range(0.0, 5.0, 0.1, "suffix:s") var seconds := 1.5

var _label := Label.new()

@onready var _body: AnyhzBody2D = get_parent()


func _ready() -> void:
	top_level = true
	global_transform = Transform2D.IDENTITY
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	process_priority = Debug.AFTER_THE_GAME
	Debug.add_label(self, _label)


func _process(_delta: float) -> void:
	_label.visible = is_visible_in_tree()
	queue_redraw()


func _draw() -> void:
	_label.text = Debug.describe(_body)
	var path := _body.predict_path(seconds)
	if path.size() > 1:
		draw_polyline(path, Debug.PATH)
	for touch: Dictionary in _body.get_touches():
		draw_line(touch.point, touch.point + touch.normal * NORMAL, Debug.TOUCH)
	var origin := _body.global_position
	draw_line(origin, origin + _body.get_real_velocity() * Debug.VELOCITY_SECONDS, Debug.VELOCITY)
