extends "res://tests/both.gd"
## Riders whose floors jump, slow down, are their parents, or are rolled back.

const DECKS: Array[String] = ["AnimatableBody", "StaticBody", "CharacterBody"]


func test_a_deck_and_its_rider_are_shifted_together() -> void:
	for kind in DECKS:
		for way: Vector2 in [Vector2(-500, 0), Vector2(3, 0), Vector2(0, -40)]:
			await each(_shift.bind(kind, way, 0.0), [30])
			await each(_shift.bind(kind, way, 3.0), [30, 100])


func test_the_root_of_a_moving_deck_and_its_rider_is_shifted() -> void:
	for kind in DECKS:
		for is_by_ticks: bool in [false, true]:
			await each(_shift_root.bind(kind, is_by_ticks), [45])


func test_a_deck_that_jumps_alone_throws_nobody() -> void:
	for kind in DECKS:
		await each(_jump_alone.bind(kind))


func test_a_rider_that_is_put_in_the_air_falls_within_a_tick() -> void:
	await each(_put_in_the_air)


func test_slow_motion_makes_no_rider_slip() -> void:
	await each(_slow_down)
	await each(_slow_down_in_ticks, [60])


func test_a_child_of_its_ship_is_carried_once_and_goes_with_its_jumps() -> void:
	for kind in DECKS:
		await each(_sail.bind(kind))


func test_a_floor_with_a_constant_spin_carries() -> void:
	for table: StaticBody3D in [StaticBody3D.new(), AnimatableBody3D.new()]:
		add(table, box(Vector3(30, 1, 30)), Vector3.DOWN / 2)
		table.constant_angular_velocity = Vector3.UP * PI / 2
		var body := add_body(Vector3(3, 0, 0))
		await play(45, 1.0, [body])
		var turn := body.get_platform_turn()
		await play(45, 1.0, [body])
		near(body.get_platform_turn() - turn, PI / 2, 0.001, table.get_class())
		near(body.position, Vector3(-3, 0, 0), 0.6, "it slips as it gets up to speed")
		clear()


func test_a_rollback_meets_a_platform_as_it_was() -> void:
	for kind in DECKS:
		await each(_roll_back.bind(kind), [24, 75])


func test_a_game_that_goes_on_from_an_old_state_meets_the_platform_as_it_is() -> void:
	await each(_go_on_from_the_past)


func _shift(rate: int, kind: String, way: Vector2, speed: float) -> void:
	var deck := slab(kind, 0, 0, 20)
	var body := _rider()
	var origin := [at(0, 0)]
	var sailed := [at(0, 0)]
	var shift := func(frame: int) -> void:
		check(absf(metres(body.velocity).x) < speed + 0.01, "%s: %s" % [run, body.velocity])
		if frame == rate / 3:
			origin[0] = at(way.x, way.y)
			deck.position = origin[0] + sailed[0]
			body.position += origin[0]
	var sail := func(t: float) -> void:
		sailed[0] = at(speed * clampf(t - 0.1, 0, 0.4), 0)
		deck.position = origin[0] + sailed[0]
	run += " on a %s at %d m/s, by %s" % [kind, speed, way]
	await play(rate, 0.7, [body, cue(shift)], sail)
	near(gap(body, deck), Vector2.ZERO, 0.002 + speed * TICK, run)
	near(metres(deck.position), way + Vector2(speed * 0.4, 0), 0.001, run)


func _shift_root(rate: int, kind: String, is_by_ticks: bool) -> void:
	var world := make("Node")
	add_child(world)
	var deck := slab(kind, 0, 0, 20)
	var body := _rider()
	deck.reparent(world)
	body.reparent(world)
	var sail := func(t: float) -> void:
		world.position = at(-500.0 if t > 0.3 else 0.0, 0)
		deck.position = at(3.0 * clampf(t - 0.1, 0, 0.4), 0)
		if is_by_ticks:
			body.advance(get_physics_process_delta_time())
	await play(rate, 0.7, [] if is_by_ticks else [body], sail)
	near(gap(body, deck), Vector2.ZERO, 0.002, "%s on a %s, %s" % [run, kind, is_by_ticks])


func _slow_down_in_ticks(rate: int) -> void:
	var deck := slab("AnimatableBody", 0, 0, 20)
	var body := _rider()
	var slow := func(frame: int) -> void:
		var scale: float = [1.0, 0.05, 1.0, 0.0, 1.0, 3.0, 1.0][mini(frame / 10, 6)]
		Engine.time_scale = ENGINE_RATE / rate * scale
	var sail := func(t: float) -> void:
		deck.position = at(8.0 * clampf(t - 0.1, 0, 1.1), 0)
		body.advance(get_physics_process_delta_time())
	await play(rate, 1.3, [cue(slow)], sail)
	near(gap(body, deck), Vector2.ZERO, 0.002, run)


func _jump_alone(rate: int, kind: String) -> void:
	var deck := slab(kind, 0, 0, 40)
	var body := _rider()
	var sail := func(t: float) -> void:
		deck.position = at(2.0 * clampf(t - 0.1, 0, 0.5) + (5.0 if t > 0.3 else 0.0), 0)
	await play(rate, 0.8, [body], sail)
	near(metres(body.position), Vector2(1, 0), 0.002, "%s on a %s" % [run, kind])


func _put_in_the_air(rate: int) -> void:
	slab("AnimatableBody", 0, 0, 4)
	var body := walker(0, 0)
	await play(rate, 0.2, [body])
	body.position = at(50, 0)
	await play(rate, 1.0, [body])
	near(metres(body.position), Vector2(50, -10), 20.0 * (TICK + 1.0 / rate), run)


func _slow_down(rate: int) -> void:
	var deck := slab("AnimatableBody", 0, 0, 20)
	var body := _rider()
	var slow := func(frame: int) -> void:
		var is_slow := frame % 22 >= 13 and frame < rate * 2
		Engine.time_scale = ENGINE_RATE / rate * (0.05 if is_slow else 1.0)
		check(metres(body.velocity).x < 4.0 * 1.34, "%s: %s" % [run, body.velocity])
	var sail := func(t: float) -> void: deck.position = at(4.0 * clampf(t - 0.1, 0, 1.5), 0)
	await play(rate, 2.7, [body, cue(slow)], sail)
	near(gap(body, deck), Vector2.ZERO, 0.002, run)


func _sail(rate: int, kind: String) -> void:
	var ship := slab(kind, 0, 0, 20)
	var body := _rider()
	body.reparent(ship)
	run += " on a " + kind
	var sail := func(t: float) -> void:
		ship.position = at(3.0 * trip(t) + (300.0 if t > 0.4 else 0.0), trip(t))
	await play(rate, 1.5, [body], sail)
	near(metres(body.position), Vector2.ZERO, 0.002, run)


## As netfox does: in every frame it goes back a few, and plays them again.
func _roll_back(rate: int, kind: String) -> void:
	var deck := slab(kind, 0, 0, 2)
	var body := _rider()
	var back := 6
	var states: Array[PackedByteArray] = []
	var replay := func(_frame: int) -> void:
		states.append(body.save_compact_state())
		if states.size() > back + 2:
			var before: Variant = body.position
			body.restore_state(states[-1 - back])
			for index in range(-back, 0):
				body.advance(get_process_delta_time())
				states[index] = body.save_compact_state()
			near(metres(body.position), metres(before), 1e-5, run)
	run += " on a " + kind
	var sail := func(t: float) -> void: deck.position = at(12.0 * trip(t), 2.0 * trip(t))
	await play(rate, 1.6, [body, cue(replay)], sail)
	near(gap(body, deck), Vector2.ZERO, 0.002, run)


func _go_on_from_the_past(rate: int) -> void:
	slab("StaticBody", 0, -2, 40)
	var deck := slab("AnimatableBody", 0, 0, 1)
	var body := walker(0, 0)
	var saved := []
	var restore := func(frame: int) -> void:
		if frame == 3:
			saved.append(body.save_state())
		elif frame == rate:
			body.restore_state(saved[0])
	var sail := func(t: float) -> void: deck.position = at(5.0 * maxf(t - 0.3, 0), 0)
	await play(rate, 1.8, [body, cue(restore)], sail)
	near(metres(body.position), Vector2(0, -2), 0.001, run)


func _rider() -> Node:
	var body := walker(0, 0)
	body.left_floor.connect(func() -> void: check(false, "%s: it left the floor" % run))
	return body
