extends Node
## Plays each command at the time that its client gave it, and reports at each checkpoint.

const Player := preload("player.gd")
const Remote := preload("remote.gd")
const Report := preload("report.gd")
const Seat := preload("seat.gd")

## The first seat's player, of which the others are copies.
@export var player: Player

var seats: Array[Seat] = []
## In microseconds.
var clock := 0


func add_seat() -> Seat:
	var seat := Seat.new()
	seat.player = player if seats.is_empty() else player.duplicate(DUPLICATE_SCRIPTS)
	if not seats.is_empty():
		seat.player.position += Vector3.LEFT * 2.0 * seats.size()
		player.add_sibling(seat.player)
	seat.player.checkpoint_reached.connect(_report.bind(seats.size()))
	seats.append(seat)
	return seat


func run_frame(delta: float) -> void:
	clock += roundi(delta * Player.SECOND)
	for seat in seats:
		seat.run_frame(delta, clock)
	player.ferry.position = player.ferry.place_at(clock)


func _report(number: int) -> void:
	var seat := seats[number]
	var report := Report.new()
	report.clock = clock
	report.echo = seat.echo
	report.heard = seat.heard
	report.time = seat.player.time
	report.checksum = seat.player.get_state_checksum()
	report.state = seat.player.save_compact_state()
	for other in seats.size():
		if other != number:
			report.others.append(_sight(other))
	if seat.link.is_open():
		seat.link.send(report.to_bytes())


func _sight(number: int) -> Remote.Sighting:
	var sighting := Remote.Sighting.new()
	sighting.seat = number
	sighting.time = seats[number].player.time
	sighting.place = seats[number].player.position
	sighting.is_aboard = seats[number].player.is_aboard
	return sighting
