extends "res://tests/suite.gd"
## States that go between peers, and the example that sends them.

const Example := preload("res://addons/anyhz/example_network/example_network.gd")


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


func test_no_correction_is_needed_until_an_input_is_lost() -> void:
	for hz: float in [31.0, 144.0]:
		var example := await _open()
		var client := example.client
		var dice := RandomNumberGenerator.new()
		dice.seed = int(hz)
		client.link.dice.seed = 1
		example.server.link.dice.seed = 2

		# The server's own packets can be lost at no cost.
		example.server.link.loss = 0.25
		_play(example, 20.0, hz, dice)
		check(client.corrections == 0, "%d corrections at %d Hz" % [client.corrections, hz])
		check(client.confirmations > 250, "%d confirmations" % client.confirmations)

		client.link.loss = 0.25
		_play(example, 20.0, hz, dice)
		check(client.corrections > 0)
		client.link.loss = 0.0
		example.server.link.loss = 0.0
		_play(example, 1.0, hz, dice)
		var corrections := client.corrections
		_play(example, 5.0, hz, dice)
		check(client.corrections == corrections, "corrections end with the loss")

		# The client stops, and the server catches up with it.
		client.link.exchange(1.0)
		OS.delay_msec(20)
		example.server.run_frame(0.0)
		example.server.player.run_to(client.player.time)
		check(example.server.player.get_state_checksum() == client.player.get_state_checksum())
		check(example.server.player.position == client.player.position)
		figure("%d corrections in 20 s with a quarter lost, at %d Hz" % [corrections, hz])
		example.free()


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


func _open() -> Example:
	var example: Example = (
		load("res://addons/anyhz/example_network/example_network.tscn").instantiate()
	)
	add_child(example)
	example.set_process(false)
	await ticks(3)
	return example


## Uneven frames, with input that changes about five times a second.
func _play(example: Example, seconds: float, hz: float, dice: RandomNumberGenerator) -> void:
	var walk := Vector2.ZERO
	var jump := false
	for _frame in int(seconds * hz):
		if dice.randf() < 5.0 / hz:
			walk = Vector2(dice.randf_range(-1, 1), dice.randf_range(-1, 1))
			jump = dice.randf() < 0.3
		example.run_frame(dice.randf_range(0.5, 1.5) / hz, walk, jump)
		# Not every system delivers on loopback at once.
		OS.delay_usec(100)
