extends "res://tests/suite.gd"
## States that go between peers, and the example that sends them.

const Example := preload("res://addons/anyhz/example_network/example_network.gd")

var _held := [Vector2.ZERO, false]


class Fighter:
	extends AnyhzBody3D

	var health := 1.0 / 3.0
	var bag: Array[String] = ["coin"]
	var friend := RefCounted.new()


class HeldInput:
	extends Node

	var walk := Vector3.RIGHT
	var jump := false

	func _init() -> void:
		name = "Input"


func test_a_compact_state_finds_its_solids_in_another_world() -> void:
	var example := await _open()
	var sender := example.server.player
	var receiver := example.client.player
	sender.set_walk(Vector3(-1, 0, 0.2))
	sender.start_timer(&"reload", 9.0)
	sender.advance(1.5)
	check(sender.is_on_floor() and sender.is_on_wall())
	var state := sender.save_compact_state()
	figure("a state at a wall: %d bytes, or %d of JSON" % [state.size(), sender.save_state().size()])
	check(state.size() * 3 < sender.save_state().size())
	check(receiver.get_state_checksum() != sender.get_state_checksum())
	check(receiver.restore_state(state))
	check(receiver.get_floor_collider() == receiver.get_node("../Floor"))
	for _frame in 144:
		receiver.advance(1.0 / 144.0)
	sender.advance(1.0)
	check(receiver.position == sender.position and receiver.get_timer_left(&"reload") == 6.5)
	check(receiver.get_state_checksum() == sender.get_state_checksum())


func test_a_2d_body_has_a_compact_state_too() -> void:
	var body: AnyhzBody2D = add_flat(AnyhzBody2D.new(), CircleShape2D.new(), Vector2.ZERO)
	body.advance(0.25)
	var state := body.save_compact_state()
	var checksum := body.get_state_checksum()
	body.advance(1.0)
	check(body.restore_state(state) and body.get_state_checksum() == checksum)
	near(body.position, Vector2(0, 20), 1e-4)


func test_damaged_and_oversized_states_change_nothing() -> void:
	add_floor()
	var body := add_body()
	var state := body.save_compact_state()
	body.set_walk(Vector3.RIGHT)
	body.advance(0.5)
	var before := body.save_state()
	var flipped := state.duplicate()
	flipped[state.size() >> 1] ^= 4
	var padding := " ".repeat(70_000).to_ascii_buffer()
	var faults := {
		"damaged": flipped,
		"cut short": state.slice(0, -1),
		"at most 16384": state + padding,
		"at most 65536": before + padding,
		"not a saved state": PackedByteArray(),
	}
	for message: String in faults:
		expect_error(message)
		check(not body.restore_state(faults[message]) and body.save_state() == before, message)


func test_a_scripts_variables_ride_in_both_forms_of_state() -> void:
	var body: AnyhzBody3D = add_character(Fighter.new())
	body.saved_properties = ["health", "bag"]
	var states := [body.save_state(), body.save_compact_state()]
	var checksum := body.get_state_checksum()
	for state: PackedByteArray in states:
		body.health = 0.1
		body.bag.append("key")
		check(body.get_state_checksum() != checksum)
		check(body.restore_state(state) and body.get_state_checksum() == checksum)
		check(body.health == 1.0 / 3.0 and body.bag == ["coin"])
	body.saved_properties = ["bag"]
	body.health = 2.0
	check(body.restore_state(states[0]) and body.health == 2.0, "only what is listed is set")
	for bad: Array in [["mana", "not a property"], ["friend", "only plain data"]]:
		body.saved_properties = [bad[0]]
		expect_error(bad[1])
		check(body.save_compact_state().is_empty())


func test_the_usual_state_fits_one_of_netfoxs_packets() -> void:
	add_floor()
	var body := add_body()
	body.set_walk(Vector3(0.6, 0, 0.8))
	var most := 0
	for frame in 60:
		body.set_jump(frame == 10)
		body.advance(1.0 / 30.0)
		most = maxi(most, body.save_compact_state().size())
	figure("the largest state of a run and a jump: %d bytes" % most)
	check(most < 480)


func test_loss_and_drift_need_no_correction() -> void:
	for run: Array in [[31.0, 1.01], [100.0, 0.99]]:
		var example := await _open(run[1])
		var client := example.client
		example.loss = 0.25
		_play(example, 3.0, run[0], _wander)
		var corrections := client.corrections
		var lead := client.player.time - example.server.clock
		_play(example, 15.0, run[0], _wander)
		check(client.corrections == corrections, "%d corrections" % (client.corrections - corrections))
		check(client.confirmations > 200, "%d confirmations" % client.confirmations)
		check(client.player.jumps > 0)
		# Unsteered, it would have changed by 150 ms.
		near(float(client.player.time - example.server.clock), lead, 75_000, "the client's lead")
		example.free()


func test_a_rider_is_never_drawn_leaping_through_loss_drift_and_corrections() -> void:
	for hz: float in [31.0, 100.0]:
		var example := await _open(1.01)
		var client := example.client
		example.server.player.position = example.server.player.ferry.position + Vector3.UP * 1.2
		example.loss = 0.25
		_play(example, 2.0, hz, _stand)
		var corrections := client.corrections
		var spots := []
		var watch := func(_dice: RandomNumberGenerator, _hz: float) -> Array:
			spots.append(client.look.global_position - client.player.ferry.position)
			if spots.size() % roundi(2.0 * hz) == 1:
				example.server.player.add_impulse(Vector3.RIGHT * (4.0 if spots[-1].x < 0 else -4.0))
			return [Vector2.ZERO, false]
		_play(example, 8.0, hz, watch)
		var leap := 0.0
		for index in spots.size() - 1:
			leap = maxf(leap, spots[index].distance_to(spots[index + 1]))
		figure("a rider's longest step in a frame, at %d Hz: %.3f m" % [hz, leap])
		check(leap < 0.05 and client.player.is_aboard)
		check(client.corrections - corrections in range(4, 7), "one for each shove")
		example.free()


func test_another_player_is_drawn_smoothly_where_it_has_been() -> void:
	var example := await _open(1.0)
	example.loss = 0.25
	_play(example, 2.0, 60.0, _stand)
	var places := []
	var watch := func(_dice: RandomNumberGenerator, _hz: float) -> Array:
		places.append(example.client.remotes[1].position)
		near(places[-1], example.other.player.position, 1.6)
		return [Vector2.ZERO, false]
	_play(example, 3.0, 60.0, watch)
	var steps := range(places.size() - 1).map(
		func(index: int) -> float: return places[index].distance_to(places[index + 1])
	)
	check(steps.count(0.0) < 15 and steps.max() < 0.3, "%d, %s" % [steps.count(0.0), steps.max()])


func test_the_rollback_script_in_the_docs_replays_to_the_same_state() -> void:
	add_floor()
	var body: AnyhzBody3D = load("res://docs/multiplayer-0.gd").new()
	body.add_child(HeldInput.new())
	add_character(body)
	var history: Array[PackedByteArray] = []
	for tick in 30:
		history.append(body.state)
		body._rollback_tick(1.0 / 30.0, tick, true)
	near(body.position.x, walked(1.0), 1e-5)
	var end: PackedByteArray = body.state
	for tick in range(10, 30):
		body.state = history[tick]
		body._rollback_tick(1.0 / 30.0, tick, false)
	check(body.state == end)


func _open(server_rate := 1.0) -> Example:
	var example: Example = (
		load("res://addons/anyhz/example_network/example_network.tscn").instantiate()
	)
	add_child(example)
	example.set_process(false)
	example.server_rate = server_rate
	var ends: Array = [example.client, example.other] + example.server.seats
	for index in ends.size():
		ends[index].link.dice.seed = index
	await ticks(3)
	return example


## Uneven frames. `input` gives the walk and the jump for each.
func _play(example: Example, seconds: float, hz: float, input: Callable) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = int(hz)
	for _frame in int(seconds * hz):
		var held: Array = input.call(dice, hz)
		example.run_frame(dice.randf_range(0.5, 1.5) / hz, held[0], held[1])
		# Not every system delivers on loopback at once.
		OS.delay_usec(100)


## It changes about five times a second.
func _wander(dice: RandomNumberGenerator, hz: float) -> Array:
	if dice.randf() < 5.0 / hz:
		_held = [Vector2(dice.randf_range(-1, 1), dice.randf_range(-1, 1)), dice.randf() < 0.3]
	return _held


func _stand(_dice: RandomNumberGenerator, _hz: float) -> Array:
	return [Vector2.ZERO, false]
