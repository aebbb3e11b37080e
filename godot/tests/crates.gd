extends "res://tests/both.gd"
## Rigid crates that are caught between a body and something else.


func test_a_crate_that_is_pushed_to_a_wall_stays_between_the_two() -> void:
	for mass: float in [3.0, 10.0]:
		await each(_push_to_a_wall.bind(mass), [30, 60, 100])


func test_a_heavy_crate_that_lies_on_a_head_does_not_crush() -> void:
	await each(_bear, [60])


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
