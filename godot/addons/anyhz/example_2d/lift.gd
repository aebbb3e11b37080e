extends AnimatableBody2D
## Goes to and fro. It moves in physics ticks, so its rider takes one path at any frame rate.

@export var travel := Vector2(0, -56)
@export var seconds := 1.5
@export var rest := 0.6


func _ready() -> void:
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).set_loops()
	tween.set_trans(Tween.TRANS_SINE)
	for stop: Vector2 in [position + travel, position]:
		tween.tween_property(self, ^"position", stop, seconds).set_delay(rest)
