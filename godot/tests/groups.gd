extends "res://tests/both.gd"
## Bodies that a group advances together.

const SPOTS: Array[float] = [-4.0, -2.5, 1.0, 3.0, 4.2]
## The seconds between two looks of the members at each other.
const BEAT := 0.008


func test_a_group_has_one_checksum_at_any_rate_and_in_any_order() -> void:
	for flat: bool in [false, true]:
		is_flat = flat
		var sums := {}
		for rate: int in [20, 50, 125, 200]:
			var group := _gather(rate % 20 == 0)
			for _frame in rate:
				group.advance(1.0 / rate)
			sums[group.get_state_checksum()] = true
			near(group.get_time(), 1.0, 1e-9)
			for body: Node in group.get_children():
				near(metres(body.position).y, 0.0, 1e-4)
				for other: Node in group.get_children():
					check(body == other or (body.position - other.position).length() > 0.79 * at(1, 0).x)
			clear()
		check(sums.size() == 1, "%d checksums in %s" % [sums.size(), "2D" if flat else "3D"])


func test_a_group_rolls_back_as_one() -> void:
	var group := _gather(false)
	group.advance(0.3)
	var state: Array[PackedByteArray] = group.save_state()
	group.advance(0.7)
	var checksum: int = group.get_state_checksum()
	var damaged := state.duplicate()
	damaged[-1] = damaged[-1].slice(0, -1)
	for bad: Array in [[damaged, "damaged"], [state.slice(0, -1), "missing"], [[], "not a group"]]:
		expect_error(bad[1])
		check(not group.restore_state(Array(bad[0], TYPE_PACKED_BYTE_ARRAY, &"", null)))
	check(group.get_state_checksum() == checksum)
	check(group.restore_state(state) and group.get_state_checksum() != checksum)
	for _frame in 7:
		group.advance(0.1)
	check(group.get_state_checksum() == checksum)


func test_a_rollback_is_exact_with_frames_that_are_no_whole_nanoseconds() -> void:
	await each(_roll_back, [60, 144])


func test_members_take_the_place_and_the_visibility_of_their_level() -> void:
	await each(_nest, [60])


func test_members_signal_each_other_and_can_be_freed_by_a_handler() -> void:
	add_floor()
	var group := _group([add_body(), add_body(Vector3.RIGHT * 3)])
	var runner: AnyhzBody3D = group.get_child(0)
	var struck := []
	runner.collided.connect(
		func(other: Object, _point: Vector3, _normal: Vector3, _speed: float) -> void:
			struck.append(other == group.get_child(1))
			near(runner.position.x, 2.2, 0.01)
			expect_error("the group is advancing")
			group.advance(1.0)
			other.free()
	)
	runner.set_walk(Vector3.RIGHT)
	group.advance(1.0)
	check(struck == [true] and runner.position.x > 5.0, "%s at %s" % [struck, runner.position])


func test_an_arsenal_advances_the_group_of_its_player() -> void:
	var ends := []
	for rate: int in [2, 31, 240]:
		add_floor()
		var bodies := [add_body(), add_body(Vector3.FORWARD * 1.5)]
		var group := _group(bodies)
		var arsenal := AnyhzArsenal3D.new()
		var shots := []
		add_child(arsenal)
		arsenal.player = bodies[0]
		arsenal.shot.connect(func(_from: Vector3, to: Vector3) -> void: shots.append(to))
		arsenal.aim(Vector3(0, -2, 1))
		arsenal.set_firing(true)
		arsenal.set_throwing(true)
		for _frame in rate:
			arsenal.advance(1.0 / rate)
		check(shots.size() == 10, str(shots))
		near(bodies[0].get_time(), 1.0, 1e-9)
		near(bodies[1].get_time(), 1.0, 1e-9)
		ends.append([bodies[0].position, group.get_state_checksum()])
		clear()
	check(ends[0][0].y > 1.0 and ends.count(ends[0]) == 3, str(ends))


func test_masks_pauses_and_outsiders_are_honoured() -> void:
	add_floor().collision_layer = 5
	var bodies := [add_body(), add_body(Vector3.RIGHT * 2), add_body(Vector3.RIGHT * 4)]
	bodies[1].collision_layer = 2
	bodies[1].collision_mask = 4
	bodies[2].disable_mode = CollisionObject3D.DISABLE_MODE_KEEP_ACTIVE
	bodies[2].process_mode = PROCESS_MODE_DISABLED
	var group := _group(bodies)
	bodies[0].set_walk(Vector3.RIGHT)
	group.advance(1.0)
	near(bodies[0].position.x, 3.2, 0.01, "it passes one that is off its mask")
	near(bodies[1].position, Vector3.RIGHT * 2, 1e-6)
	near(bodies[2].get_time(), 0.0, 0.0)
	bodies[2].free()
	add_body(Vector3.RIGHT * 6)
	group.advance(1.0)
	near(bodies[0].position.x, 5.2, 1e-4, "a body outside the group blocks it")


func test_a_body_that_has_left_the_group_still_blocks_it() -> void:
	add_floor()
	var bodies := [add_body(), add_body(Vector3.RIGHT * 2)]
	var group := _group(bodies)
	group.advance(0.1)
	bodies[1].reparent(self)
	bodies[0].set_walk(Vector3.RIGHT)
	group.advance(1.0)
	near(bodies[0].position.x, 1.2, 1e-4)


func test_members_ride_a_platform_side_by_side() -> void:
	await each(_commute)


func test_a_stack_on_a_platform_is_drawn_steady_with_each_a_beat_behind() -> void:
	await each(_stack)


func _roll_back(rate: int) -> void:
	var group := _gather(false)
	var sums := []
	group.advance(1.0 / rate)
	var state: Array[PackedByteArray] = group.save_state()
	for _try in 3:
		for _frame in 20:
			group.advance(1.0 / rate)
		sums.append(group.get_state_checksum())
		check(group.restore_state(state), run)
	check(sums.count(sums[0]) == 3, "%s: %s" % [run, sums])


func _nest(rate: int) -> void:
	slab("StaticBody", 50, 7, 10)
	var level := make("Node")
	var body := walker(1, 0)
	add_child(level)
	var group := _group([body])
	group.reparent(level)
	level.position = at(50, 7)
	level.hide()
	await play(rate, 0.3, [group])
	near(metres(body.global_position), Vector2(51, 7), 1e-4, run)
	check(body.is_on_floor() and not body.is_visible_in_tree(), run)


func _stack(rate: int) -> void:
	var ferry := slab("AnimatableBody", 0, 0, 10)
	var stack := [walker(0, 0, true), walker(0, 1.8, true), walker(0, 3.6, true)]
	var watch := func(frame: int) -> void:
		for index in stack.size() if frame > rate * 0.5 else 0:
			near(gap(stack[index], ferry), Vector2(-3.0 * BEAT, 1.8) * index, 0.001, run)
	var move := func(t: float) -> void: ferry.position = at(3.0 * maxf(t - 0.2, 0), 0)
	await play(rate, 1.0, [_group(stack), cue(watch)], move)


func _commute(rate: int) -> void:
	var lift := slab("AnimatableBody", 0, 0, 10)
	var group := _group([walker(0, 0), walker(0.85, 0)])
	await play(rate, 1.5, [group], func(t: float) -> void: lift.position = at(3, 2) * trip(t))
	near(gap(group.get_child(0), lift), Vector2.ZERO, 0.005, run)
	near(gap(group.get_child(1), lift), Vector2(0.85, 0), 0.005, run)


## Five that make for the middle.
func _gather(is_reversed: bool) -> Node:
	slab("StaticBody", 0, 0, 100)
	var spots := SPOTS.duplicate()
	if is_reversed:
		spots.reverse()
	var bodies := spots.map(func(x: float) -> Node: return walker(x, 0))
	for body: Node in bodies:
		walk(body, -signf(body.position.x))
	return _group(bodies)


func _group(bodies: Array) -> Node:
	var group: Node = AnyhzGroup2D.new() if is_flat else AnyhzGroup.new()
	add_child(group)
	for body: Node in bodies:
		body.reparent(group)
	return group
