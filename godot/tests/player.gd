extends "res://tests/suite.gd"
## For suites that play through the engine's own input events.

## What the runner gives `--fixed-fps`.
const FRAME := 1.0 / 144.0

var _down: Array[InputEvent] = []


## Godot remembers what is held from one test to the next.
func _exit_tree() -> void:
	for event: InputEvent in _down.duplicate():
		var lift: InputEvent = event.duplicate()
		lift.set("pressed", false)
		lift.set("axis_value", 0.0)
		send(lift)
	Engine.time_scale = 1.0
	get_tree().paused = false


## Events that are sent after this are heard in the next frame, as the engine's own are.
func frames(count: int) -> void:
	for _frame in count:
		await get_tree().process_frame
		await get_tree().create_timer(0.0, true, false, true).timeout


func send(event: InputEvent) -> void:
	_down.append(event)
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func key(code: Key, is_pressed: bool = true, is_echo: bool = false) -> void:
	var event := InputEventKey.new()
	event.keycode = code
	event.physical_keycode = code
	event.pressed = is_pressed
	event.echo = is_echo
	send(event)


func tilt(axis: JoyAxis, value: float, pad: int = 0) -> void:
	var event := InputEventJoypadMotion.new()
	event.axis = axis
	event.axis_value = value
	event.device = pad
	send(event)


func move_mouse(by: Vector2, buttons: int = 0) -> void:
	var event := InputEventMouseMotion.new()
	event.screen_relative = by
	event.button_mask = buttons
	send(event)


## A place is in shares of the window.
func touch(finger: int, place: Vector2, is_pressed: bool = true) -> void:
	var event := InputEventScreenTouch.new()
	event.index = finger
	event.position = place * Vector2(get_window().size)
	event.pressed = is_pressed
	send(event)


func drag(finger: int, place: Vector2, by: Vector2 = Vector2.ZERO) -> void:
	var event := InputEventScreenDrag.new()
	event.index = finger
	event.position = place * Vector2(get_window().size)
	event.screen_relative = by
	send(event)


func add_controls(body: AnyhzBody3D) -> AnyhzControls3D:
	var controls := AnyhzControls3D.new()
	body.add_child(controls)
	return controls


func open_player(scene: String) -> Node:
	var player: Node = load("res://addons/anyhz/players/%s.tscn" % scene).instantiate()
	add_child(player)
	return player
