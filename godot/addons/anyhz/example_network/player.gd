extends AnyhzBody3D
## The body on both sides. It plays timed commands, however its frames fall between them.

## The clock has reached a multiple of CHECK_PERIOD.
signal checkpoint_reached

const Ferry := preload("ferry.gd")

const SECOND := 1_000_000
const CHECK_PERIOD := Ferry.LEG

## These three are in `saved_properties`, so they go back with the state.
var time := 0
var jumps := 0
var is_aboard := false
## In order of time.
var commands: Array[Command] = []

@onready var ferry: Ferry = $"../Ferry"


## What is held from a time on.
class Command:
	const SIZE := 17

	var time := 0
	var walk := Vector2.ZERO
	var jump := false

	func write(stream: StreamPeer) -> void:
		stream.put_64(time)
		stream.put_float(walk.x)
		stream.put_float(walk.y)
		stream.put_u8(int(jump))

	func read(stream: StreamPeer) -> void:
		time = stream.get_64()
		walk = Vector2(stream.get_float(), stream.get_float())
		jump = stream.get_u8() != 0


func _ready() -> void:
	saved_properties = ["time", "jumps", "is_aboard"]
	jumped.connect(func() -> void: jumps += 1)


func run_to(end: int) -> void:
	for command in commands:
		if command.time >= time and command.time < end:
			_coast_to(command.time)
			set_walk(Vector3(command.walk.x, 0.0, command.walk.y))
			set_jump(command.jump)
	_coast_to(end)


func forget_before(earliest: int) -> void:
	while not commands.is_empty() and commands[0].time < earliest:
		commands.pop_front()


## Stopping at each checkpoint costs nothing in accuracy, since no frame changes the path.
func _coast_to(end: int) -> void:
	while time < end:
		if time % CHECK_PERIOD == 0:
			ferry.brief(self, time)
		var stop := mini(end, time - time % CHECK_PERIOD + CHECK_PERIOD)
		advance(float(stop - time) / SECOND)
		time = stop
		if time % CHECK_PERIOD == 0:
			is_aboard = get_floor_collider() == ferry if is_on_floor() else is_aboard
			checkpoint_reached.emit()
