## The keys, mouse buttons and gamepad controls.

const DEAD_ZONE := 0.2

## What each does, on a keyboard and mouse, and on a gamepad.
const HELP: Array[Array] = [
	["Walk, look", "WASD, mouse", "Sticks"],
	["Jump, glide", "Space", "A"],
	["Sprint", "Shift", "L3"],
	["Crouch, slide", "C", "B"],
	["Dash", "Q", "LB"],
	["Boost", "X", "R3"],
	["Grapple", "E", "RB"],
	["Fly", "F", "D-pad down"],
	["Fire", "Left click", "RT"],
	["Grenade", "Right click", "LT"],
	["Cap the frame rate", "1 to 5", "D-pad up"],
	["Stalls", "T", "X"],
	["Other controller", "Tab", "Y"],
	["Other feel", "G", "D-pad left"],
	["Debug drawing", "V", "D-pad right"],
	["To the course", "Enter", "Start"],
	["To the yard", "R", "Back"],
	["Hide this", "H", ""],
	["Free the mouse", "Esc", ""],
]


static func bind_all(caps: int) -> void:
	_bind("left", [_key(KEY_A), _axis(JOY_AXIS_LEFT_X, -1.0)])
	_bind("right", [_key(KEY_D), _axis(JOY_AXIS_LEFT_X, 1.0)])
	_bind("forward", [_key(KEY_W), _axis(JOY_AXIS_LEFT_Y, -1.0)])
	_bind("back", [_key(KEY_S), _axis(JOY_AXIS_LEFT_Y, 1.0)])
	_bind("look_left", [_axis(JOY_AXIS_RIGHT_X, -1.0)])
	_bind("look_right", [_axis(JOY_AXIS_RIGHT_X, 1.0)])
	_bind("look_up", [_axis(JOY_AXIS_RIGHT_Y, -1.0)])
	_bind("look_down", [_axis(JOY_AXIS_RIGHT_Y, 1.0)])
	_bind("jump", [_key(KEY_SPACE), _button(JOY_BUTTON_A)])
	_bind("sprint", [_key(KEY_SHIFT), _button(JOY_BUTTON_LEFT_STICK)])
	_bind("crouch", [_key(KEY_C), _button(JOY_BUTTON_B)])
	_bind("dash", [_key(KEY_Q), _button(JOY_BUTTON_LEFT_SHOULDER)])
	_bind("boost", [_key(KEY_X), _button(JOY_BUTTON_RIGHT_STICK)])
	_bind("grapple", [_key(KEY_E), _button(JOY_BUTTON_RIGHT_SHOULDER)])
	_bind("fly", [_key(KEY_F), _button(JOY_BUTTON_DPAD_DOWN)])
	_bind("feel", [_key(KEY_G), _button(JOY_BUTTON_DPAD_LEFT)])
	_bind("debug", [_key(KEY_V), _button(JOY_BUTTON_DPAD_RIGHT)])
	_bind("course", [_key(KEY_ENTER), _button(JOY_BUTTON_START)])
	_bind("fire", [_click(MOUSE_BUTTON_LEFT), _axis(JOY_AXIS_TRIGGER_RIGHT, 1.0)])
	_bind("grenade", [_click(MOUSE_BUTTON_RIGHT), _axis(JOY_AXIS_TRIGGER_LEFT, 1.0)])
	_bind("next_cap", [_button(JOY_BUTTON_DPAD_UP)])
	_bind("stalls", [_key(KEY_T), _button(JOY_BUTTON_X)])
	_bind("switch_body", [_key(KEY_TAB), _button(JOY_BUTTON_Y)])
	_bind("restart", [_key(KEY_R), _button(JOY_BUTTON_BACK)])
	_bind("help", [_key(KEY_H)])
	_bind("free_mouse", [_key(KEY_ESCAPE)])
	for index in caps:
		_bind("cap_%d" % index, [_key((KEY_1 + index) as Key)])


static func _bind(action: StringName, events: Array[InputEvent]) -> void:
	if not InputMap.has_action(action):
		InputMap.add_action(action, DEAD_ZONE)
		for event in events:
			# Any gamepad, and not only the first.
			event.device = -1
			InputMap.action_add_event(action, event)


static func _key(key: Key) -> InputEvent:
	var event := InputEventKey.new()
	event.physical_keycode = key
	return event


static func _click(button: MouseButton) -> InputEvent:
	var event := InputEventMouseButton.new()
	event.button_index = button
	return event


static func _button(button: JoyButton) -> InputEvent:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	return event


static func _axis(axis: JoyAxis, direction: float) -> InputEvent:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = direction
	return event
