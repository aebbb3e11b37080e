extends "knight.gd"
## Says what the buttons do. Its `Controls` walk, jump and place the camera, and the feel is in the
## inspector.

## How far a strike leaps to an enemy, in metres.
const LUNGE := 4.0

@onready var _controls: AnyhzControls3D = $Controls


func _ready() -> void:
	super()
	button_pressed.connect(_on_button_pressed)


func _process(_delta: float) -> void:
	_controls.enabled = not is_down()


## This is called at the instant of the press, so a roll starts at one place at any frame rate.
func _on_button_pressed(button: StringName) -> void:
	match button:
		&"roll":
			roll()
		&"strike":
			strike(LUNGE)
		&"recentre":
			recentre_camera()
