extends "res://tests/both.gd"
## Rigid bodies that are caught between a body and something else.


func test_a_crate_that_is_pushed_to_a_wall_stays_between_the_two() -> void:
	for mass: float in [3.0, 10.0]:
		await each(_push_to_a_wall.bind(mass), [30, 60, 100])


func test_a_heavy_crate_that_lies_on_a_head_does_not_crush() -> void:
	await each(_bear, [60])


func test_a_ball_that_is_landed_on_does_not_roll_off_with_its_rider() -> void:
	await each(_perch, [45, 144])


func test_a_crate_on_a_train_is_met_as_on_still_ground() -> void:
	for way: float in [1.0, -1.0]:
		await each(_compare_walks.bind(way, true), [60])
		await each(_compare_walks.bind(way, false), [100])


func _perch(rate: int) -> void:
	slab("StaticBody", 0, 0, 100)
	ball("RigidBody", 0, 0.5, 0.5).mass = 5.0
	var body := walker(0.1, 1.5)
	body.push_tuning = AnyhzPush.new()
	await play(rate, 3.0, [body])
	check(absf(metres(body.position).x) < 1.0, "%s: %s" % [run, body.position])


func _compare_walks(rate: int, way: float, is_pushing: bool) -> void:
	var still := await _walk_aboard(rate, 0.0, way, is_pushing)
	clear()
	check((still.x * way > 1.0) == is_pushing, "%s: %s" % [run, still])
	near(await _walk_aboard(rate, 6.0, way, is_pushing), still, 0.02, "%s, %s" % [run, way])


## How fast a crate that is walked into ends up going over the deck, and how fast its walker does.
func _walk_aboard(rate: int, speed: float, way: float, is_pushing: bool) -> Vector2:
	var train := slab("AnimatableBody", 0, 0, 100)
	var crate := _add_crate(3 * way + speed * speed / 20, 1, 10)
	crate.lock_rotation = true
	var body := walker(0, 0, true)
	body.push_tuning = AnyhzPush.new() if is_pushing else null
	# The engine has its collider a tick or two behind a train, where it would shove the crate.
	body.collision_layer = 1 if way > 0 else 0
	var marks := []
	var steer := func(frame: int) -> void:
		walk(body, 0.25 * way if frame > rate else 0.0)
		marks.append(Vector2(gap(crate, train).x, gap(body, train).x))
	var move := func(t: float) -> void: train.position = at(speed * t, 0)
	await play(rate, 5.0, [body, cue(steer)], move)
	return marks[-1] - marks[-1 - rate]


func _push_to_a_wall(rate: int, mass: float) -> void:
	slab("StaticBody", 0, 0, 100)
	slab("StaticBody", 9, 4, 6, 4)
	var crate := _add_crate(1.5, 1, mass)
	var body := walker(0, 0, true)
	body.push_tuning = AnyhzPush.new()
	walk(body, 1)
	await play(rate, 2.5, [body])
	near(metres(crate.position).x, 5.5, 0.1, "%s, %s kg" % [run, mass])
	near(metres(body.position), Vector2(4.6, 0), 0.1, "%s, %s kg" % [run, mass])


func _bear(rate: int) -> void:
	slab("StaticBody", 0, 0, 100)
	var body := walker(0, 0, true)
	body.crushed.connect(check.bind(false, "%s: it was crushed" % run))
	_add_crate(0, 2.81, 100)
	await play(rate, 0.7, [body])
	body.set_jump(true)
	await play(rate, 1.5, [body])
	check(body.is_on_floor(), run)


## A cube of a metre, with its top here. It tips, but cannot slip out of the plane.
func _add_crate(x: float, y: float, mass: float) -> Node:
	var crate := _fill(make("RigidBody"), cuboid(1, 1, 1), at(x, y - 0.5), at(0, 0))
	crate.mass = mass
	if not is_flat:
		crate.axis_lock_linear_z = true
		crate.axis_lock_angular_x = true
		crate.axis_lock_angular_y = true
	return crate
