extends RefCounted
## What the server tells one client at each of its checkpoints.

const Remote := preload("remote.gd")

const HEADER := 37

## The server's clock, and the client's own stamp from the latest packet that it had.
var clock := 0
var echo := 0
## It has every command from before this time.
var heard := 0
## The checkpoint.
var time := 0
var checksum := 0
var others: Array[Remote.Sighting] = []
var state := PackedByteArray()


func to_bytes() -> PackedByteArray:
	var stream := StreamPeerBuffer.new()
	for number: int in [clock, echo, heard, time]:
		stream.put_64(number)
	stream.put_u32(checksum)
	stream.put_u8(others.size())
	for other in others:
		other.write(stream)
	return stream.data_array + state


## False if the packet is too short.
func read(packet: PackedByteArray) -> bool:
	if packet.size() < HEADER or packet.size() <= HEADER + packet[HEADER - 1] * Remote.Sighting.SIZE:
		return false
	var stream := StreamPeerBuffer.new()
	stream.data_array = packet
	clock = stream.get_64()
	echo = stream.get_64()
	heard = stream.get_64()
	time = stream.get_64()
	checksum = stream.get_u32()
	for _other in stream.get_u8():
		others.append(Remote.Sighting.new())
		others[-1].read(stream)
	state = packet.slice(stream.get_position())
	return true
