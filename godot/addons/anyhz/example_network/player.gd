extends AnyhzBody3D
## The body on both sides. It plays timed commands, however its frames fall between them.

## The clock has reached a multiple of CHECK_PERIOD.
signal checkpoint_reached

## Times are whole microseconds, which both sides hold exactly.
const SECOND := 1_000_000
const CHECK_PERIOD := 50_000

var time := 0
## In order of time.
var commands: Array[Command] = []


## What is held from a time on.
class Command:
	const SIZE := 17

	var time := 0
	var walk := Vector2.ZERO
	var jump := false

	func to_bytes() -> PackedByteArray:
		var stream := StreamPeerBuffer.new()
		stream.put_64(time)
		stream.put_float(walk.x)
		stream.put_float(walk.y)
		stream.put_u8(int(jump))
		return stream.data_array

	func read(bytes: PackedByteArray) -> void:
		time = bytes.decode_s64(0)
		walk = Vector2(bytes.decode_float(8), bytes.decode_float(12))
		jump = bytes[16] != 0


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
		var stop := mini(end, time - time % CHECK_PERIOD + CHECK_PERIOD)
		advance(float(stop - time) / SECOND)
		time = stop
		if time % CHECK_PERIOD == 0:
			checkpoint_reached.emit()
