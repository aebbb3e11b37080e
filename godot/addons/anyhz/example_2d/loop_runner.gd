extends AnyhzBody2D
## Its tuning has `up_from_ground`, so one held key takes it round the loop.


func _process(delta: float) -> void:
	steer(Input.get_axis(&"ui_left", &"ui_right"))
	set_jump(Input.is_action_pressed(&"ui_accept"))
	advance(delta)
