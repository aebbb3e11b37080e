extends Node
## What is round the game: its keys, its captions and its saved file.

const Courtyard := preload("courtyard.gd")
const COURTYARD := preload("courtyard.tscn")

## In a game of your own, make these in Project Settings, under Input Map.
const ACTIONS := {
	&"roll": [KEY_SHIFT, JOY_BUTTON_B],
	&"strike": [KEY_F, JOY_BUTTON_X],
	&"recentre": [KEY_C, JOY_BUTTON_RIGHT_STICK],
	&"save": [KEY_K, JOY_BUTTON_START],
	&"load": [KEY_L, JOY_BUTTON_BACK],
}

@export var save_path := "user://anyhz_courtyard.save"

@onready var courtyard: Courtyard = $Courtyard
@onready var _goal: Label = $Captions/Goal
@onready var _notice: Label = $Captions/Notice


func _enter_tree() -> void:
	for action: StringName in ACTIONS:
		if not InputMap.has_action(action):
			var key := InputEventKey.new()
			key.physical_keycode = ACTIONS[action][0]
			var button := InputEventJoypadButton.new()
			button.button_index = ACTIONS[action][1]
			InputMap.add_action(action)
			InputMap.action_add_event(action, key)
			InputMap.action_add_event(action, button)


## The controls would free the mouse each time that the player is knocked down, so it is taken here.
func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event.is_action_pressed(&"save"):
		_notice.text = "Saved" if save_game() else "The game could not be saved"
	elif event.is_action_pressed(&"load"):
		_notice.text = "Loaded" if load_game() else "There is no saved game that can be read"


func _process(_delta: float) -> void:
	match courtyard.gems_left():
		0:
			_goal.text = "You have them all!"
		1:
			_goal.text = "The door is open. Take the last gem!"
		var left:
			_goal.text = "Gems to find before the door opens: %d" % (left - 1)


## The last saved game is kept until the new one is whole.
func save_game() -> bool:
	var draft := save_path + ".new"
	var file := FileAccess.open(draft, FileAccess.WRITE)
	if file == null:
		return false
	file.store_var(courtyard.save_game())
	file.close()
	return DirAccess.rename_absolute(draft, save_path) == OK


## The game that is going on is kept unless the whole of the saved one can be read.
func load_game() -> bool:
	var file := FileAccess.open(save_path, FileAccess.READ)
	var saved: Variant = file.get_var() if file else null
	var loaded: Courtyard = COURTYARD.instantiate()
	if saved is not Dictionary or not loaded.load_game(saved):
		loaded.free()
		return false
	courtyard.free()
	courtyard = loaded
	add_child(loaded)
	return true
