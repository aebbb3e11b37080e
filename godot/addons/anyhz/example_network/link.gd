extends RefCounted
## One end of an ENet connection on loopback, made slow and lossy on purpose.

const ADDRESS := "127.0.0.1"

## How long each packet is held, in seconds.
var delay := 0.08
## The share of packets that are dropped.
var loss := 0.0
var dice := RandomNumberGenerator.new()

var _host := ENetConnection.new()
var _peer: ENetPacketPeer
var _clock := 0.0
## Pairs of when a packet is due and its bytes.
var _held: Array[Array] = []


## Takes any free port.
func _init() -> void:
	_host.create_host_bound(ADDRESS, 0, 1)


func get_port() -> int:
	return _host.get_local_port()


func call_port(port: int) -> void:
	_host.connect_to_host(ADDRESS, port)


func is_open() -> bool:
	return _peer != null


func send(packet: PackedByteArray) -> void:
	if dice.randf() >= loss:
		_held.append([_clock + delay, packet])


## Lets time pass, sends what is due, and gives what has come.
func exchange(delta: float) -> Array[PackedByteArray]:
	_clock += delta
	while is_open() and not _held.is_empty() and _held[0][0] <= _clock:
		_peer.send(0, _held.pop_front()[1], 0)
	var packets: Array[PackedByteArray] = []
	var event := _host.service()
	while event[0] > ENetConnection.EVENT_NONE:
		match event[0]:
			ENetConnection.EVENT_CONNECT:
				_peer = event[1]
				# ENet would otherwise drop packets of its own accord when the delay varies.
				_peer.throttle_configure(5000, 2, 0)
			ENetConnection.EVENT_DISCONNECT:
				_peer = null
			ENetConnection.EVENT_RECEIVE:
				packets.append(event[1].get_packet())
		event = _host.service()
	return packets
