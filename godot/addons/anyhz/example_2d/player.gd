extends AnyhzBody2D
## Only draws. Its `Controls` play it, and the feel is all in `tuning` and `move_set`.

## How fast a squash or a stretch fades, per second.
const RECOVERY := 12.0

var _squash := 1.0
var _facing := 1.0

@onready var _look: Polygon2D = $Look
@onready var _usual_color := _look.color


func _ready() -> void:
	jumped.connect(func() -> void: _squash = 0.7)
	landed.connect(func(speed: float) -> void: _squash = 1.0 + speed / 400.0)


func _process(delta: float) -> void:
	if get_held_walk().x != 0.0:
		_facing = signf(get_held_walk().x)
	_squash = Anyhz.exp_decay(_squash, 1.0, RECOVERY, delta)
	_look.scale = Vector2(_facing * _squash, 1.0 / _squash)
	_look.color = Color.WHITE if &"dash" in get_active_moves() else _usual_color
