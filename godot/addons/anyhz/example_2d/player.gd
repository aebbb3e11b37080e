extends AnyhzBody2D
## Arrows walk, Space jumps and glides, Shift dashes, and Tab switches the view.


func _process(delta: float) -> void:
	set_walk(Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down"))
	advance(delta)


func _input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key == null or key.echo:
		return
	var walk := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	if key.keycode == KEY_SPACE:
		set_jump(key.pressed)
	elif key.keycode == KEY_SHIFT and key.pressed and (walk.x != 0.0 or top_down and walk.y != 0.0):
		dash(walk)
	elif key.keycode == KEY_TAB and key.pressed:
		top_down = not top_down


func _draw() -> void:
	draw_circle(Vector2.ZERO, 16.0, Color.ORANGE)
