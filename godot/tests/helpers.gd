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
