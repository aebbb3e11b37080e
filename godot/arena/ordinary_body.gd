extends CharacterBody3D
## The usual controller, to compare with. It has the same tuning, with a constant friction for
## each step that is right at 60 steps a second.

const TUNED_HZ := 60.0

var _tuning := AnyhzTuning.new()
var _walk := Vector3.ZERO
var _jump_held := false
var _grounded := false
var _until_dash := 0.0


func set_walk(direction: Vector3) -> void:
	_walk = direction.limit_length()


func steer(stick: Vector2, yaw: float) -> void:
	set_walk(Vector3(stick.x, 0, stick.y).rotated(Vector3.UP, yaw))


func set_jump(held: bool) -> void:
	if held and not _jump_held and _grounded:
		add_impulse(Vector3.UP * sqrt(2.0 * _tuning.gravity * _tuning.jump_height))
	_jump_held = held


func dash(direction: Vector3) -> void:
	if _until_dash <= 0.0:
		velocity += Vector3(direction.x, 0, direction.z).normalized() * _tuning.dash_speed
		_until_dash = _tuning.dash_cooldown


func add_impulse(impulse: Vector3) -> void:
	velocity += impulse
	_grounded = _grounded and impulse.y <= 0.0


func teleport(to: Vector3, new_velocity: Vector3) -> void:
	position = to
	velocity = new_velocity


func get_dash_progress() -> float:
	return clampf(1.0 - _until_dash / _tuning.dash_cooldown, 0.0, 1.0)


## The arsenal passes time in pieces of a frame. This body moves only by whole ones, in `step`.
func advance(delta: float) -> void:
	_until_dash -= delta


func step(delta: float) -> void:
	var span := 1.0 / TUNED_HZ
	var friction := _tuning.ground_friction if _grounded else _tuning.air_friction
	var pushback := _tuning.ground_pushback if _grounded else _tuning.air_pushback
	var speed := _tuning.ground_speed if _grounded else _tuning.air_speed
	var level := Vector3(velocity.x, 0, velocity.z)
	var rate := friction
	if _walk != Vector3.ZERO and level != Vector3.ZERO:
		rate = lerpf(pushback, friction, clampf(level.normalized().dot(_walk), 0.0, 1.0))
	level = level.lerp(_walk * speed, 1.0 - exp(-rate * span))

	var limit := _tuning.glide_terminal_velocity if _jump_held else _tuning.terminal_velocity
	var rise := maxf(velocity.y - _tuning.gravity * delta, -limit)
	if velocity.y < -limit:
		rise = lerpf(velocity.y, -limit, 1.0 - exp(-_tuning.fall_brake * span))
	velocity = level + Vector3.UP * rise
	move_and_slide()
	_grounded = is_on_floor()
