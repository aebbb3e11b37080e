extends RefCounted
## One client, as the server knows it.

const Link := preload("link.gd")
const Player := preload("player.gd")

## The bytes of stamp and time before the commands.
const HEADER := 16
## How long the player waits for its commands, in microseconds, before it goes on as it was.
const PATIENCE := 200_000

var link := Link.new()
var player: Player
## The client's latest stamp, and the time that its commands are known up to.
var echo := 0
var heard := 0


func run_frame(delta: float, clock: int) -> void:
	for packet in link.exchange(delta):
		_take(packet, clock)
	player.run_to(clampi(heard, clock - PATIENCE, clock))
	player.forget_before(player.time)


func _take(packet: PackedByteArray, clock: int) -> void:
	if packet.size() < HEADER or (packet.size() - HEADER) % Player.Command.SIZE != 0:
		return
	var stream := StreamPeerBuffer.new()
	stream.data_array = packet
	var stamp := stream.get_64()
	var until := stream.get_64()
	if until <= heard or until > clock + Player.SECOND:
		return
	while stream.get_available_bytes() > 0:
		var command := Player.Command.new()
		command.read(stream)
		if command.time >= heard and command.time < until and command.walk.is_finite():
			heard = command.time
			# One that is late counts from now.
			command.time = maxi(command.time, player.time)
			player.commands.append(command)
	echo = stamp
	heard = until
