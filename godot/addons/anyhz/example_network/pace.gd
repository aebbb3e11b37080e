extends RefCounted
## A clock that follows readings of another, by running a little fast or slow.

## Times are whole microseconds, which both sides hold exactly.
const SECOND := 1_000_000
## The most that it differs from real time, which is well over any drift of two clocks.
const MOST_STRETCH := 0.05
## The share of its error that it makes up in a second, and the weight of one reading.
const GAIN := 1.0
const WEIGHT := 0.1
## When it is further behind than this, as after a stall, it skips.
const SKIP := SECOND / 2.0

var time := 0

var _error := 0.0


func skip_to(wanted: int) -> void:
	time = maxi(time, wanted)
	_error = 0.0


func follow(wanted: int) -> void:
	if wanted - time > SKIP:
		skip_to(wanted)
	_error = lerpf(_error, wanted - time, WEIGHT)


func advance(delta: float) -> void:
	var stretch := clampf(GAIN * _error / SECOND, -MOST_STRETCH, MOST_STRETCH)
	time += roundi(delta * (1.0 + stretch) * SECOND)
	_error -= delta * stretch * SECOND
