extends "res://tests/suite.gd"
## For suites whose bodies are advanced in every frame, among solids that move at 60 ticks a second.

const RATES: Array[int] = [20, 24, 45, 50, 75, 144, 165]
## What the runner gives `--fixed-fps`.
const ENGINE_RATE := 144.0
const TICK := 1.0 / 60.0

var _tick := Callable()
var _time := 0.0


func _physics_process(delta: float) -> void:
	if _tick.is_valid():
		_time += delta
		_tick.call(_time)


## Scaling both the time and the tick rate gives frames of `1 / rate`, and ticks of about 1/60 s.
## `tick` is given the time, and the bodies wait until `from`.
func play(rate: int, seconds: float, bodies: Array, tick := Callable(), from := 0.0) -> void:
	Engine.time_scale = ENGINE_RATE / rate
	Engine.physics_ticks_per_second = roundi(60.0 * Engine.time_scale)
	await ticks(2)
	_time = 0.0
	_tick = tick
	for frame in roundi(seconds * rate):
		await get_tree().process_frame
		if frame >= roundi(from * rate):
			for body: Node in bodies:
				body.call("advance", get_process_delta_time())
	_tick = Callable()
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60


## Half a second out, a short rest, and half a second back, at unit speed.
func trip(time: float) -> float:
	return clampf(time - 0.2, 0, 0.5) - clampf(time - 0.8, 0, 0.5)
