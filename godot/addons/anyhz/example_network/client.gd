extends Node
## Moves at once, and goes back to the server's state only where the checksums differ.

const Link := preload("link.gd")
const Player := preload("player.gd")

## The bytes of time and checksum before a state.
const HEADER := 12

@export var player: Player

var link := Link.new()
var confirmations := 0
var corrections := 0

## Our own checksum at each checkpoint that the server has yet to speak of.
var _checksums := {}
var _last_sent: Player.Command


func _ready() -> void:
	player.checkpoint_reached.connect(
		func() -> void: _checksums[player.time] = player.get_state_checksum()
	)


func run_frame(delta: float, walk: Vector2, jump: bool) -> void:
	if link.is_open():
		_hold(walk, jump)
		player.run_to(player.time + maxi(roundi(delta * Player.SECOND), 1))
	for packet in link.exchange(delta):
		_take_state(packet)


## Sends each change, and repeats what is held now and then in case that was lost.
func _hold(walk: Vector2, jump: bool) -> void:
	if _last_sent and _last_sent.walk == walk and _last_sent.jump == jump:
		if player.time < _last_sent.time + Player.CHECK_PERIOD:
			return
	_last_sent = Player.Command.new()
	_last_sent.time = player.time
	_last_sent.walk = walk
	_last_sent.jump = jump
	player.commands.append(_last_sent)
	link.send(_last_sent.to_bytes())


func _take_state(packet: PackedByteArray) -> void:
	if packet.size() <= HEADER or not _checksums.has(packet.decode_s64(0)):
		return
	var then := packet.decode_s64(0)
	if _checksums[then] == packet.decode_u32(8):
		confirmations += 1
	elif player.restore_state(packet.slice(HEADER)):
		corrections += 1
		var now := player.time
		player.time = then
		player.run_to(now)
	player.forget_before(then)
	for time: int in _checksums.keys():
		if time <= then:
			_checksums.erase(time)
