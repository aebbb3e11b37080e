extends AnyhzBody2D
## Passes on the input, and draws. The feel is all in `tuning` and `move_set`, in the inspector.

## How fast a squash or a stretch fades, per second.
const RECOVERY := 12.0

var _squash := 1.0
var _facing := 1.0

@onready var _look: Polygon2D = $Look
@onready var _usual_color := _look.color


func _ready() -> void:
	_add_action(&"jump", KEY_SPACE, JOY_BUTTON_A)
	_add_action(&"dash", KEY_SHIFT, JOY_BUTTON_X)
	jumped.connect(func() -> void: _squash = 0.7)
	landed.connect(func(speed: float) -> void: _squash = 1.0 + speed / 400.0)


## Buttons are taken as events, so that a tap within one frame is not lost.
func _unhandled_input(event: InputEvent) -> void:
	if event.is_action(&"jump"):
		set_jump(event.is_pressed())
	elif event.is_action(&"dash"):
		set_button(&"dash", event.is_pressed())
	elif event.is_action_pressed(&"ui_down"):
		drop_through()


func _process(delta: float) -> void:
	set_walk(Vector2(Input.get_axis(&"ui_left", &"ui_right"), 0))
	advance(delta)

	if get_held_walk().x != 0.0:
		_facing = signf(get_held_walk().x)
	_squash = Anyhz.exp_decay(_squash, 1.0, RECOVERY, delta)
	_look.scale = Vector2(_facing * _squash, 1.0 / _squash)
	_look.color = Color.WHITE if &"dash" in get_active_moves() else _usual_color


## In a game of your own, make these in Project Settings, under Input Map.
func _add_action(action: StringName, key: Key, button: JoyButton) -> void:
	if InputMap.has_action(action):
		return
	var on_keyboard := InputEventKey.new()
	on_keyboard.physical_keycode = key
	var on_gamepad := InputEventJoypadButton.new()
	on_gamepad.button_index = button
	InputMap.add_action(action)
	InputMap.action_add_event(action, on_keyboard)
	InputMap.action_add_event(action, on_gamepad)
