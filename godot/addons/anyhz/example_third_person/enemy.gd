extends "knight.gd"
## Chases a foe that it can see, round obstacles, and strikes. It thinks on its own body's timers.

## In seconds: between decisions, and between strikes.
const THINK := 0.2
const REST := 3.0
## In metres.
const SIGHT := 12.0

@onready var _agent: NavigationAgent3D = $NavigationAgent3D


func _ready() -> void:
	super()
	timer_ended.connect(_on_timer_ended)
	start_timer(&"think", THINK)


func _on_timer_ended(timer: StringName) -> void:
	if timer == &"think":
		start_timer(&"think", THINK)
		if is_free():
			_think()


func _think() -> void:
	var foe := nearest_foe(SIGHT)
	if foe and not nearest_foe(REACH):
		_agent.target_position = foe.global_position
		walk_to(_agent.get_next_path_position())
		return
	set_walk(Vector3.ZERO)
	if foe and get_timer_left(&"rest") == 0.0:
		strike(REACH)
		start_timer(&"rest", REST)
