extends "res://tests/paced.gd"
## The third-person example, played through its own input.

const Example := preload("res://addons/anyhz/example_third_person/example_third_person.gd")
const Knight := preload("res://addons/anyhz/example_third_person/knight.gd")

const RATE := 30

var _game: Example
var _player: Knight


func test_a_roll_goes_four_metres_at_any_rate() -> void:
	for rate: int in [30, 60, 144, 240]:
		await _open(Vector3(3, 0, 9))
		_player.roll()
		for _frame in rate:
			_game.courtyard.get_node("Knights").advance(1.0 / rate)
		near(_player.position, Vector3(3, 0, 5), 1e-5, "%d Hz" % rate)
		clear()


func test_the_stairs_and_the_lift_lead_to_gems_that_open_the_door() -> void:
	await _open(Vector3(0, 0.02, -12))
	await _hold(&"anyhz_up", 0.6)
	check(_player.position.z > -14.1, "the door is shut")
	for start: Vector3 in [Vector3(0, 0.02, 3), Vector3(11, 0, -9)]:
		_player.teleport(start)
		await _hold(&"anyhz_up", 0.4)
	_player.teleport(Vector3(11.5, 0, 4))
	await _hold(&"anyhz_down", 1.3)
	check(_game.courtyard.gems_left() == 2, "the stairs: %s" % _player.position)
	_player.teleport(Vector3(-7.5, 4.1, -11.5))
	await play(RATE, 1.0, [])
	await _hold(&"anyhz_left", 0.8)
	check(_game.courtyard.gems_left() == 1, "the lift: %s" % _player.position)
	await play(RATE, 1.2, [])
	_player.teleport(Vector3(0.3, 0.02, -12))
	await _hold(&"anyhz_up", 1.2)
	check(_game.courtyard.gems_left() == 0, "the vault: %s" % _player.position)


func test_an_enemy_comes_round_a_hedge_and_strikes_and_is_struck() -> void:
	await _open(Vector3(-5.5, 0, 0), 1)
	var enemy := _player.foes[0]
	for _try in 30:
		if not _player.is_down():
			await play(RATE, 0.2, [])
			# Godot builds its navigation map on a thread.
			OS.delay_msec(5)
	check(_player.is_down() and enemy.position.z > -2.0, "the enemy is at %s" % enemy.position)
	await play(RATE, 0.8, [])
	await _hold(&"strike", 0.5)
	check(enemy.is_down() and not _player.is_down())


func test_a_key_that_is_held_through_a_knock_down_walks_on() -> void:
	await _open(Vector3(3, 0, 9))
	_player.call_at(0.2, _player.take_hit.bind(Vector3.RIGHT, 0.7))
	_player.call_at(0.8, func() -> void: check(_player.get_held_walk() == Vector3.ZERO))
	_player.call_at(1.1, func() -> void: near(_player.get_held_walk(), Vector3.FORWARD, 1e-6))
	await _hold(&"anyhz_up", 1.2)


func test_a_game_that_is_saved_in_a_roll_on_the_lift_goes_on_the_same() -> void:
	await _open(Vector3(0, 0.02, 1))
	await play(RATE, 0.2, [])
	_player.teleport(Vector3(-7.5, 0.1, -11.2))
	await play(RATE, 1.3, [])
	await _hold(&"roll", 0.2)
	check(_player.get_platform_velocity().y > 1.0 and _game.save_game())
	await play(RATE, 1.0, [])
	var end := _player.position
	check(_game.load_game() and _game.courtyard.gems_left() == 4)
	_player = _game.courtyard.player
	check(_player.get_motion_name() == &"roll")
	await play(RATE, 1.0, [])
	near(_player.position, end, 0.05)

	FileAccess.open(_game.save_path, FileAccess.WRITE).store_var({"gems": []})
	check(not _game.load_game() and _game.courtyard.player == _player)


## With only the first few enemies.
func _open(start: Vector3, enemies := 0) -> void:
	_game = load("res://addons/anyhz/example_third_person/example_third_person.tscn").instantiate()
	_game.save_path = "res://courtyard.save"
	for enemy: Node in _game.get_node("Courtyard/Knights").get_children().slice(1 + enemies):
		enemy.free()
	_player = _game.get_node("Courtyard/Knights/Player")
	_player.position = start
	add_child(_game)
	await ticks(2)


func _hold(action: StringName, seconds: float) -> void:
	for is_pressed: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await play(RATE, seconds if is_pressed else 0.0, [])
