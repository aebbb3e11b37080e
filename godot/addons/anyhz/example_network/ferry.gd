extends AnimatableBody3D
## A platform whose place is a function of the game's clock, so that every peer agrees on it.

## In microseconds. It goes straight from one multiple of this to the next.
const LEG := 50_000
const CROSSING := 4_000_000.0
const FROM := Vector3(-5, 0.15, 6.3)
const TO := Vector3(5, 0.15, 6.3)


func place_at(time: int) -> Vector3:
	var start := time - time % LEG
	return _corner(start).lerp(_corner(start + LEG), float(time - start) / LEG)


## Tells a body how it goes for the leg that begins at `time`.
func brief(body: AnyhzBody3D, time: int) -> void:
	var velocity := (_corner(time + LEG) - _corner(time)) * (1e6 / LEG)
	body.set_platform_course(self, Transform3D(basis, _corner(time)), velocity)


func _corner(time: int) -> Vector3:
	return FROM.lerp(TO, smoothstep(0.0, 1.0, pingpong(time / CROSSING, 1.0)))
