extends Camera2D
## Fits the whole level into the window, whatever the project's display settings are.

@export var level_size := Vector2(320, 184)


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	_fit()


func _fit() -> void:
	var room := get_viewport_rect().size / level_size
	zoom = Vector2.ONE * minf(room.x, room.y)
