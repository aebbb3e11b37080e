extends AnimatableBody3D
## Goes up and down, with a rest at each end. Its place follows from `time`, so that can be saved.

@export var height := 3.9
@export var seconds := 2.5
@export var rest := 1.5

var time := 0.0

@onready var _bottom := position.y


func _ready() -> void:
	_place()


func _physics_process(delta: float) -> void:
	time += delta
	_place()


func _place() -> void:
	var way := pingpong(time, seconds + rest) - rest / 2.0
	position.y = _bottom + height * smoothstep(0.0, seconds, way)
