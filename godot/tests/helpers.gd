extends "res://tests/suite.gd"
## The static functions of Anyhz.


func test_decay_takes_floats_and_vectors() -> void:
	var kept := exp(-2.5)
	near(Anyhz.exp_decay(1, 0, 5.0, 0.5), kept, 1e-15)
	near(Anyhz.exp_decay(Vector2.ONE, Vector2.RIGHT, 5.0, 0.5), Vector2(1, kept), 1e-7)
	near(Anyhz.exp_decay(Vector3.ONE, Vector3.UP, 5.0, 0.5), Vector3(kept, 1, kept), 1e-7)
	near(Anyhz.exp_decay_distance(10.0, 0.0, 5.0, 0.5), 2.0 * (1.0 - kept), 1e-15)
	near(Anyhz.move_toward_distance(10.0, 0.0, 20.0, 3.0), 2.5, 0.0)
	near(Anyhz.accelerate_distance(Vector2(1, 10), Vector2(0, -20), 0.5), Vector2(0.5, 2.5), 0.0)


func test_constants_convert() -> void:
	var rate := Anyhz.rate_from_per_frame(0.998, 120)
	near(rate, 0.24024032, 1e-8)
	near(Anyhz.rate_from_lerp(0.002, 120), rate, 1e-12)
	near(Anyhz.rate_from_per_second(Anyhz.rate_to_per_second(rate)), rate, 1e-12)
	near(Anyhz.rate_from_half_life(2.8852242), rate, 1e-8)
	near(Anyhz.rate_to_half_life(rate), 2.8852242, 1e-7)
	near(Anyhz.rate_to_per_frame(rate, 60), 0.998 * 0.998, 1e-12)
	near(Anyhz.rate_from_stopping_distance(4, 25), 6.25, 0.0)


func test_a_bad_argument_is_one_error_and_changes_nothing() -> void:
	expect_error("Anyhz.exp_decay: rate must be at least 0")
	check(Anyhz.exp_decay(3.0, 7.0, -1.0, 1.0) == 3.0)
	expect_error("all floats, all Vector2 or all Vector3")
	check(Anyhz.exp_decay_distance(Vector2.ONE, 7.0, 1.0, 1.0) == Vector2.ZERO)
	expect_error("Anyhz.rate_from_per_frame: per_frame must be at most 1")
	check(Anyhz.rate_from_per_frame(1.5, 60) == 0.0)


func test_smoothing_goes_the_short_way_and_keeps_up() -> void:
	near(Anyhz.exp_decay_angle(3.0, -3.0, log(2.0), 1.0), PI, 1e-12)
	var turn := Quaternion(Vector3.UP, 2.0)
	var half := Anyhz.exp_decay_rotation(Quaternion.IDENTITY, -turn, log(2.0), 1.0)
	check(half.is_equal_approx(Quaternion(Vector3.UP, 1.0)))
	near(Anyhz.follow(-120.0, 0.0, 20.0, 5.0, 1.0 / 30.0), -100.0, 1e-9)


func test_steps_give_a_position_and_a_velocity() -> void:
	var old := Anyhz.old_feel(1.0, 0.0, 600.0, 0.9, 60, 1.0)
	near(Vector2(old[0], old[1]), Vector2(77.524260, 89.838269), 1e-4)
	near(Anyhz.spring(Vector2.RIGHT, Vector2.ZERO, Vector2.ZERO, 0, 1, 0.5)[0], Vector2.LEFT, 1e-6)
	check(Anyhz.brake(1.0, 10.0, 0.0, 20.0, 3.0) == [3.5, 0.0])
	expect_error("Anyhz.brake: braking must be at least 0")
	check(Anyhz.brake(1.0, 10.0, 0.0, -1.0, 3.0) == [1.0, 10.0])


func test_chances_and_cooldowns_hold_at_any_rate() -> void:
	near(Anyhz.chance(0.05, 60, 1.0 / 30.0), 0.0975, 1e-12)
	var gun := AnyhzCooldown.create(0.1)
	var shots := 0
	for _frame in 31:
		shots += gun.step(true, 1.0 / 31.0)
	check(shots == 10 and gun.try_use() and gun.get_progress() == 0.0)
