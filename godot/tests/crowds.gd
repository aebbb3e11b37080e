extends "res://tests/both.gd"
## Characters that a script advances one by one, in either order.


func test_the_engines_own_record_keeps_up_with_a_wall_that_is_a_character() -> void:
	await each(_lean_on_another, [45])


func test_the_engines_own_record_has_a_floor_in_a_packed_crowd() -> void:
	add_floor()
	var bodies: Array[AnyhzBody3D] = []
	for index in 16:
		bodies.append(add_body(Vector3(index % 4, 0, index >> 2) * 0.81))
	var press := func(_frame: int) -> void:
		for body in bodies:
			body.set_walk(body.position.direction_to(Vector3(5, 0, 2)))
			check((body as CharacterBody3D).is_on_floor() or body.get_time() == 0.0)
	await play(30, 1.0, bodies + [cue(press)])


func test_two_that_push_head_on_come_to_rest() -> void:
	for is_square: bool in [false, true]:
		await each(_push.bind(is_square))


func test_one_that_stands_on_another_keeps_its_spot() -> void:
	for is_rider_first: bool in [false, true]:
		await each(_ride.bind(is_rider_first))


func test_those_that_spawn_at_one_point_part_on_the_floor() -> void:
	for count: int in [2, 6]:
		await each(_spawn.bind(count))


func test_a_runner_follows_a_walker_at_its_pace() -> void:
	for is_runner_first: bool in [false, true]:
		await each(_follow.bind(is_runner_first))


func test_neighbours_and_stacks_keep_their_spots_on_a_lift() -> void:
	for is_reversed: bool in [false, true]:
		await each(_commute.bind(is_reversed))


func test_a_stack_is_drawn_steady_on_a_lift() -> void:
	for order: String in ["upward", "downward"]:
		for kind: String in ["AnimatableBody", "StaticBody"]:
			await each(_stack.bind(order, kind))


func test_a_wall_shoves_a_row_and_crushes_none() -> void:
	for is_reversed: bool in [false, true]:
		await each(_shove.bind(is_reversed))


func test_a_belt_carries_a_row_up_to_one_who_stands_beside_it() -> void:
	for is_reversed: bool in [false, true]:
		await each(_convey.bind(is_reversed))


func test_one_that_hops_on_a_lift_comes_down_beside_its_neighbour() -> void:
	for is_reversed: bool in [false, true]:
		await each(_hop.bind(is_reversed))


func test_one_that_is_stood_on_stays_crouched() -> void:
	for is_reversed: bool in [false, true]:
		await each(_bear.bind(is_reversed))


func test_one_that_grows_or_is_put_beside_a_walker_blocks_it() -> void:
	add_floor()
	var bodies := [add_body(), add_body(Vector3(1.5, 0, 1.4))]
	await play(30, 0.2, bodies)
	bodies[0].set_walk(Vector3.RIGHT * 0.2)
	bodies[1].get_child(0).shape = box(Vector3(1, 1.8, 4))
	await play(30, 1.0, bodies.slice(0, 1))
	near(bodies[0].position.x, 0.6, 1e-4)
	bodies[1].position.x = 2.0
	bodies[0].advance(1.0)
	near(bodies[0].position.x, 1.1, 1e-4)


func test_a_pack_that_chases_a_target_neither_overlaps_nor_climbs() -> void:
	for rate: int in [30, 75]:
		add_floor()
		var pack := []
		for index in 12:
			pack.append(add_body(Vector3.RIGHT.rotated(Vector3.UP, index * 2.4) * (2.0 + index / 5.0)))
		var chase := func(_frame: int) -> void:
			for body: AnyhzBody3D in pack:
				body.set_walk(-body.position.normalized())
				near(body.position.y, 0.0, 1e-4)
				for other: AnyhzBody3D in pack:
					check(body == other or body.position.distance_to(other.position) > 0.79, "%d Hz" % rate)
		await play(rate, 1.2, [cue(chase)] + pack)
		clear()


func test_a_floor_that_goes_between_two_bodies_frames_is_gone_for_both() -> void:
	var ground := add_floor()
	var pair := [add_body(), add_body(Vector3.RIGHT * 3)]
	for body: AnyhzBody3D in pair + pair.slice(0, 1):
		body.advance(0.01)
	ground.free()
	for body: AnyhzBody3D in [pair[1], pair[0]]:
		body.advance(0.1)
		near(body.position.y, -0.1, 1e-6)


func _push(rate: int, is_square: bool) -> void:
	slab("StaticBody", 0, 0, 100)
	var pair := [walker(-2, 0, is_square), walker(2, 0, is_square)]
	walk(pair[0], 1)
	walk(pair[1], -1)
	await play(rate, 0.5, pair)
	var rest := metres(pair[0].position)
	var watch := func(_frame: int) -> void:
		near(metres(pair[0].position), rest, 1e-4, run)
		near(gap(pair[1], pair[0]), Vector2(0.8, 0), 1e-4, run)
	await play(rate, 0.5, pair + [cue(watch)])


func _ride(rate: int, is_rider_first: bool) -> void:
	slab("StaticBody", 0, 0, 100)
	var low := walker(0, 0, true)
	var high := walker(0, 1.9, true)
	var drive := func(frame: int) -> void:
		walk(low, 0.5 if frame > rate * 0.3 and frame < rate * 1.2 else 0.0)
	await play(rate, 2.0, [cue(drive)] + ([high, low] if is_rider_first else [low, high]))
	check(metres(low.position).x > 3.0, run)
	near(gap(high, low), Vector2(0, 1.8), 0.005, run)


func _spawn(rate: int, count: int) -> void:
	slab("StaticBody", 0, 0, 100)
	var all := range(count).map(func(_index: int) -> Node: return walker(0, 0))
	await play(rate, 1.0 + count / 2.0, all)
	for body: Node in all:
		near(metres(body.position).y, 0.0, 1e-4, run)
		for other: Node in all:
			var apart: float = (body.position - other.position).length() / at(1, 0).x
			check(body == other or apart > 0.78 and apart < count, "%s: %s m" % [run, apart])


func _follow(rate: int, is_runner_first: bool) -> void:
	slab("StaticBody", 0, 0, 100)
	var runner := walker(-1, 0)
	var ahead := walker(0, 0)
	var pair := [runner, ahead] if is_runner_first else [ahead, runner]
	walk(runner, 1)
	walk(ahead, 0.25)
	var watch := func(frame: int) -> void:
		check(gap(ahead, runner).x > 0.795, "%s: %s" % [run, gap(ahead, runner)])
		if frame > rate * 0.8:
			near(metres(runner.velocity).x, 2.0, 0.01, run)
	await play(rate, 1.2, pair + [cue(watch)])
	# A quarter of a walk gets up to speed at a rate of 17.5, and nothing has shoved it.
	near(metres(ahead.position).x, 2.0 * (ahead.get_time() - 1.0 / 17.5), 1e-3, run)


func _commute(rate: int, is_reversed: bool) -> void:
	var lift := slab("AnimatableBody", 0, 0, 10)
	var spots := [Vector2(0, 0), Vector2(0.81, 0), Vector2(-3, 0), Vector2(-3, 1.8)]
	var all := spots.map(func(spot: Vector2) -> Node: return walker(spot.x, spot.y, true))
	var move := func(t: float) -> void:
		lift.position = at(6, 3) * smoothstep(0.2, 1.7, t)
	await play(rate, 2.2, _uncrushed(all, is_reversed), move)
	for index in all.size():
		near(gap(all[index], lift), spots[index], 0.005, "%s, body %d" % [run, index])


func _stack(rate: int, order: String, kind: String) -> void:
	var lift := slab(kind, 0, 0, 10)
	var stack := [walker(0, 0, true), walker(0, 1.8, true), walker(0, 3.6, true)]
	var turns := stack.duplicate()
	if order == "downward":
		turns.reverse()
	var worst := [0.0]
	var watch := func(frame: int) -> void:
		for index in stack.size() if frame > rate * 0.2 else 0:
			worst[0] = maxf(worst[0], gap(stack[index], lift).distance_to(Vector2(0, 1.8 * index)))
	var move := func(t: float) -> void:
		lift.position = at(4, 2) * smoothstep(0.3, 1.5, t)
	await play(rate, 1.7, turns + [cue(watch)], move)
	near(worst[0], 0.0, 0.005, "%s, %s, %s" % [run, order, kind])


func _shove(rate: int, is_reversed: bool) -> void:
	slab("StaticBody", 0, 0, 100)
	var wall := slab("AnimatableBody", -2, 3.05, 1, 3)
	var row := [walker(0, 0), walker(0.85, 0), walker(2, 0)]
	var move := func(t: float) -> void: wall.position = at(-2 + 2 * t, 3.05)
	await play(rate, 2.0, _uncrushed(row, is_reversed), move)
	# The wall's node is up to a tick ahead, and a body learns of a shove up to a frame late.
	for index in row.size():
		var lag := 2.0 * (TICK + 1.0 / rate)
		near(gap(row[index], wall), Vector2(0.9 + 0.8 * index, -3.05), lag, run)


func _convey(rate: int, is_reversed: bool) -> void:
	slab("StaticBody", 5, 0, 10)
	slab("StaticBody", -5, 0, 10).constant_linear_velocity = at(2, 0)
	slab("StaticBody", 1.4, 3, 1, 3)
	var row := [walker(0.5, 0), walker(-1, 0), walker(-2, 0)]
	await play(rate, 2.0, _uncrushed(row, is_reversed))
	for index in row.size():
		near(metres(row[index].position), Vector2(0.5 - 0.8 * index, 0), 0.02, run)


func _hop(rate: int, is_reversed: bool) -> void:
	var lift := slab("AnimatableBody", 0, 0, 10)
	var row := [walker(0, 0), walker(0.81, 0), walker(1.62, 0)]
	var jump := func(frame: int) -> void: row[1].set_jump(frame == roundi(rate * 0.5))
	var move := func(t: float) -> void: lift.position = at(3, 1) * maxf(t - 0.2, 0)
	await play(rate, 1.6, [cue(jump)] + _uncrushed(row, is_reversed), move)
	for index in row.size():
		near(gap(row[index], lift), Vector2(0.81 * index, 0), 0.005, run)


func _bear(rate: int, is_reversed: bool) -> void:
	slab("StaticBody", 0, 0, 100)
	var pair := [walker(0, 0, true), walker(0, 1.9, true)]
	var order := _uncrushed(pair, is_reversed)
	pair[0].set_crouch(true)
	await play(rate, 0.7, order)
	var rest := gap(pair[1], pair[0])
	pair[0].set_crouch(false)
	await play(rate, 0.3, order)
	check(rest.y < 1.5 and pair[0].is_crouching(), run)
	near(gap(pair[1], pair[0]), rest, 1e-4, run)
	walk(pair[1], 1)
	await play(rate, 0.5, order)
	check(not pair[0].is_crouching(), run)


## The bodies in the order of their turns. A crush of any fails the test.
func _uncrushed(bodies: Array, is_reversed: bool) -> Array:
	for body: Node in bodies:
		body.crushed.connect(check.bind(false, "%s: one was crushed" % run))
	var order := bodies.duplicate()
	if is_reversed:
		order.reverse()
	return order


func _lean_on_another(rate: int) -> void:
	slab("StaticBody", 0, 0, 100)
	var bodies := [walker(0, 0), walker(1, 0)]
	var is_on_wall := func() -> bool:
		if is_flat:
			return (bodies[0] as CharacterBody2D).is_on_wall()
		return (bodies[0] as CharacterBody3D).is_on_wall()
	for side: int in [1, -1, 1]:
		walk(bodies[0], side * 0.2)
		await play(rate, 0.5 if side > 0 else 0.3, bodies)
		check(is_on_wall.call() == (side > 0), "%s, walking along %d" % [run, side])
