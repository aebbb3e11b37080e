extends MeshInstance3D
## Another player, drawn between the places that the server has told of.

const Ferry := preload("ferry.gd")
const Pace := preload("pace.gd")

## How far behind the newest place it is drawn, in microseconds. That spans two lost packets.
const DELAY := 150_000

var _pace := Pace.new()
## In order of time.
var _sightings: Array[Sighting] = []


class Sighting:
	const SIZE := 22

	var seat := 0
	var time := 0
	var place := Vector3.ZERO
	var is_aboard := false

	func write(stream: StreamPeer) -> void:
		stream.put_u8(seat)
		stream.put_64(time)
		for axis in 3:
			stream.put_float(place[axis])
		stream.put_u8(int(is_aboard))

	func read(stream: StreamPeer) -> void:
		seat = stream.get_u8()
		time = stream.get_64()
		place = Vector3(stream.get_float(), stream.get_float(), stream.get_float())
		is_aboard = stream.get_u8() != 0

	## We draw the ferry ahead of the server, so one that rides it is moved on with it.
	func drawn_place(ferry: Ferry) -> Vector3:
		return place + ferry.position - ferry.place_at(time) if is_aboard else place


func add(sighting: Sighting) -> void:
	if _sightings.is_empty():
		_pace.time = sighting.time - DELAY
	if _sightings.is_empty() or sighting.time > _sightings[-1].time:
		_sightings.append(sighting)
		_pace.follow(sighting.time - DELAY)


func run_frame(delta: float, ferry: Ferry) -> void:
	_pace.advance(delta)
	while _sightings.size() > 1 and _sightings[1].time <= _pace.time:
		_sightings.pop_front()
	var last := _sightings[0]
	var next := _sightings[mini(1, _sightings.size() - 1)]
	var share := clampf(float(_pace.time - last.time) / maxi(next.time - last.time, 1), 0.0, 1.0)
	position = last.drawn_place(ferry).lerp(next.drawn_place(ferry), share)
