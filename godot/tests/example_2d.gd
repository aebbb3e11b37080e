extends "res://tests/paced.gd"
## Each part of the 2D example's level, played at several frame rates.

const FLOOR := 168.0
const LEDGE := 48.0

var _player: AnyhzBody2D


func test_the_keys_run_over_the_slopes_and_climb_and_drop_through_the_planks() -> void:
	await _open(Vector2(24, FLOOR))
	_player.get_node("Controls").process_mode = Node.PROCESS_MODE_INHERIT
	_player.left_floor.connect(check.bind(false, "it left a slope"))
	Input.action_press("anyhz_right")
	await ticks(150)
	Input.action_release("anyhz_right")
	near(_player.position, Vector2(212, FLOOR), 0.001)
	_player.left_floor.disconnect(check)
	for step: Array in [["jump", 144.0], ["jump", 120.0], ["down", 144.0]]:
		for is_pressed: bool in [true, false]:
			var event := InputEventAction.new()
			event.action = "anyhz_" + step[0]
			event.pressed = is_pressed
			Input.parse_input_event(event)
			await ticks(25)
		near(_player.position.y, step[1], 0.001)


func test_the_lift_carries_it_to_the_shaft() -> void:
	for rate in RATES:
		await _open(Vector2(296, 160))
		await play(rate, 2.3, [_player])
		near(_player.position, Vector2(296, 104), 0.001, "%d Hz" % rate)
		clear()


func test_wall_jumps_climb_the_shaft() -> void:
	var ends: Array[Array] = []
	for rate in RATES:
		await _open(Vector2(300, 90))
		_player.collided.connect(_kick_off.unbind(1))
		_player.landed.connect(_player.set_walk.bind(Vector2.ZERO).unbind(1))
		_player.set_walk(Vector2.RIGHT)
		_advance(rate, 2)
		near(_player.position.y, LEDGE, 0.001, "%d Hz" % rate)
		ends.append([_player.position])
		clear()
	near(spread(ends), 0.0, 1e-4)


func test_the_gap_needs_a_dash() -> void:
	for rate in RATES:
		for dashes: bool in [false, true]:
			await _open(Vector2(250, LEDGE))
			_player.left_floor.connect(_player.start_timer.bind(&"last moment", 0.09))
			_player.timer_ended.connect(_player.set_jump.bind(true).unbind(1))
			_player.apex_reached.connect(_player.set_button.bind(&"dash", dashes))
			_player.set_walk(Vector2.LEFT)
			_advance(rate, 2)
			check((_player.position.y == LEDGE) == dashes, "%s at %d Hz" % [_player.position, rate])
			clear()


func test_a_hop_from_three_pixels_off_drops_into_the_slot() -> void:
	for rate in RATES:
		await _open(Vector2(39, LEDGE))
		_player.set_jump(true)
		_advance(rate, 2)
		near(_player.position, Vector2(36, FLOOR), 0.001, "%d Hz" % rate)
		clear()


func _open(start: Vector2) -> void:
	var scene: Node = load("res://addons/anyhz/example_2d/example_2d.tscn").instantiate()
	add_child(scene)
	_player = scene.get_node("Player")
	_player.get_node("Controls").process_mode = Node.PROCESS_MODE_DISABLED
	_player.position = start
	await ticks(2)


func _advance(rate: int, seconds: int) -> void:
	for _frame in rate * seconds:
		_player.advance(1.0 / rate)


func _kick_off(_wall: Object, _point: Vector2, normal: Vector2) -> void:
	if normal.y == 0.0:
		_player.set_walk(normal)
		_player.set_jump(false)
		_player.set_jump(true)
