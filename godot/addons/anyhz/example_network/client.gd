extends Node
## Moves at once, and goes back to the server's state only where the checksums differ.

const Link := preload("link.gd")
const Pace := preload("pace.gd")
const Player := preload("player.gd")
const Remote := preload("remote.gd")
const Report := preload("report.gd")

## In microseconds: how early commands should reach the server, and the least time between packets.
const BUFFER := 60_000
const SEND_PERIOD := 15_000
const MOST_COMMANDS := 64
## A correction is drawn away at this rate, up to this many m/s. One over this many metres is a cut.
const EASE_RATE := 10.0
const EASE_SPEED := 0.75
const CUT := 4.0

@export var player: Player

var link := Link.new()
var confirmations := 0
var corrections := 0
## The other players, by seat.
var remotes := {}

var _pace := Pace.new()
## Real time, in microseconds.
var _stamp := 0
var _sent_at := 0
var _latest: Report
## Our own checksum at each checkpoint that the server has yet to speak of.
var _checksums := {}
var _held := Player.Command.new()

@onready var look: MeshInstance3D = player.get_node("Mesh")


func _ready() -> void:
	player.checkpoint_reached.connect(
		func() -> void: _checksums[player.time] = player.get_state_checksum()
	)


func run_frame(delta: float, walk: Vector2, jump: bool) -> void:
	_stamp += roundi(delta * Player.SECOND)
	if _latest:
		_hold(walk, jump)
		_pace.advance(delta)
		player.run_to(_pace.time)
		_send()
	var eased: float = Anyhz.exp_decay(look.position.length(), 0.0, EASE_RATE, delta)
	var way := minf(look.position.length() - eased, EASE_SPEED * delta)
	look.position = look.position.move_toward(Vector3.ZERO, way)
	for packet in link.exchange(delta):
		var report := Report.new()
		if report.read(packet) and (_latest == null or report.time > _latest.time):
			_take(report)
	player.ferry.position = player.ferry.place_at(player.time)
	for remote: Remote in remotes.values():
		remote.run_frame(delta, player.ferry)


func _hold(walk: Vector2, jump: bool) -> void:
	if walk != _held.walk or jump != _held.jump:
		_held = Player.Command.new()
		_held.time = player.time
		_held.walk = walk
		_held.jump = jump
		player.commands.append(_held)


## Each packet repeats every command that the server has not been heard to have.
func _send() -> void:
	if _stamp < _sent_at + SEND_PERIOD:
		return
	_sent_at = _stamp
	var stream := StreamPeerBuffer.new()
	stream.put_64(_stamp)
	stream.put_64(player.time)
	for command: Player.Command in player.commands.slice(-MOST_COMMANDS):
		if command.time >= _latest.heard:
			command.write(stream)
	link.send(stream.data_array)


func _take(report: Report) -> void:
	var round_trip := _stamp - report.echo if report.echo > 0 else 0
	if _latest == null or _latest.echo == 0:
		_pace.skip_to(report.clock + round_trip + BUFFER)
	elif report.echo > _latest.echo:
		# An echo that is no newer has waited at the server, and says nothing of the network.
		_pace.follow(report.clock + round_trip + BUFFER)
	if _checksums.get(report.time) == report.checksum:
		confirmations += 1
	else:
		_correct(report)
	_latest = report
	player.forget_before(mini(report.time, report.heard))
	for time: int in _checksums.keys():
		if time <= report.time:
			_checksums.erase(time)
	for sighting in report.others:
		_remote(sighting.seat).add(sighting)


func _correct(report: Report) -> void:
	var now := player.time
	var drawn := look.global_position
	if player.restore_state(report.state) and _latest:
		corrections += 1
		player.run_to(now)
		if drawn.distance_to(player.global_position) < CUT:
			look.global_position = drawn


func _remote(seat: int) -> Remote:
	if seat not in remotes:
		var remote := Remote.new()
		remote.mesh = look.mesh
		remote.material_override = StandardMaterial3D.new()
		player.add_sibling(remote)
		remotes[seat] = remote
	return remotes[seat]
