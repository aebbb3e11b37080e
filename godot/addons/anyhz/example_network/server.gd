extends Node
## Plays each command at the time that the client gave it, and sends the state at each checkpoint.

const Link := preload("link.gd")
const Player := preload("player.gd")

## How far it stays behind the commands, in microseconds. One that comes later than this is lost.
const BUFFER := 100_000

@export var player: Player

var link := Link.new()

var _clock := 0
var _has_started := false


func _ready() -> void:
	player.checkpoint_reached.connect(_send_state)


func run_frame(delta: float) -> void:
	_clock += roundi(delta * Player.SECOND)
	for packet in link.exchange(delta):
		_take_command(packet)
	if _has_started:
		player.run_to(_clock)
		player.forget_before(player.time)


func _take_command(packet: PackedByteArray) -> void:
	if packet.size() != Player.Command.SIZE:
		return
	var command := Player.Command.new()
	command.read(packet)
	if not _has_started:
		_has_started = true
		_clock = clampi(command.time, 0, Player.SECOND) - BUFFER
	var earliest: int = player.time if player.commands.is_empty() else player.commands[-1].time + 1
	if command.time >= earliest and command.time < _clock + Player.SECOND:
		player.commands.append(command)


func _send_state() -> void:
	var stream := StreamPeerBuffer.new()
	stream.put_64(player.time)
	stream.put_u32(player.get_state_checksum())
	stream.put_data(player.save_compact_state())
	link.send(stream.data_array)
