extends "res://arena/builder.gd"
## A lane with a place for each move. It runs along -z, and is 8 m wide about its own x = 0.

const WATER_LAYER := 2
const LADDER_LAYER := 3
const MARK_LAYER := 4

## Signs show from this near, in metres, so that those further on do not crowd them.
const SIGHT := 22.0
const PAD_THROW := Vector3(0, 20, -7)

var start_line: Area3D
var finish_line: Area3D
var jump_pad: Area3D
## Entering one makes it the place to come back to after a fall.
var checkpoints: Array[Area3D] = []


func _ready() -> void:
	_floor(20, -2, 0, "Sprint and jump")
	start_line = _zone(Vector3(-4, 0, 7.8), Vector3(4, 0.1, 8), MARK_LAYER, Color.WHITE)
	_floor(-10, -18, 0, "Jump twice")
	_floor(-29, -48, 0, "Dash")
	_block(Vector3(-4, 1.2, -41), Vector3(4, 5, -37), BLAST)
	_hint("Slide", Vector3(0, 3, -36.95))
	_floor(-58, -66, 0, "Run on the wall")
	_block(Vector3(-3, -3, -83), Vector3(-2, 7, -66.1), GLIDE)
	_floor(-83, -92, 0)
	_floor(-92, -104, 2.6)
	_hint("Mantle", Vector3(0, 1.7, -91.95))
	_chimney()
	_heights()
	_pool()


## Where a run begins.
func start_place() -> Vector3:
	return to_global(Vector3(0, 0, 12))


func _chimney() -> void:
	_block(Vector3(-4, 2.6, -104), Vector3(-1.5, 11, -99), GLIDE)
	_block(Vector3(1.5, 2.6, -104), Vector3(4, 11, -99), GLIDE)
	_hint("Jump from wall to wall", Vector3(0, 7, -98.9))
	_floor(-104, -112, 10)


func _heights() -> void:
	_zone(Vector3(-0.7, 10, -112), Vector3(0.7, 17, -111.85), LADDER_LAYER, Color.TRANSPARENT)
	for rung in 17:
		var look := MeshInstance3D.new()
		look.mesh = BoxMesh.new()
		look.scale = Vector3(1.4, 0.07, 0.1)
		look.position = Vector3(0, 10.4 + 0.4 * rung, -111.95)
		add_child(look)
	_hint("Climb", Vector3(2.4, 12, -111.95))
	_floor(-112, -120, 17, "Grapple the beam")
	_block(Vector3(-6, 27, -135), Vector3(6, 30, -132), MOVING)
	_floor(-142, -154, 13, "Dive under")


func _pool() -> void:
	_block(Vector3(-4, -3, -174), Vector3(4, 6, -154), ICE)
	for side: float in [-5, 4]:
		_block(Vector3(side, -3, -174), Vector3(side + 1, 12.5, -154), WALL)
	_zone(
		Vector3(-3.99, 6.01, -173.99),
		Vector3(3.99, 12, -154.01),
		WATER_LAYER,
		Color(0, 0.4, 0.9, 0.4)
	)
	_block(Vector3(-5, 10, -165), Vector3(5, 15.5, -164), WALL)
	_floor(-174, -182, 12.2)
	jump_pad = _zone(Vector3(-1.5, 12.2, -181), Vector3(1.5, 12.4, -178), MARK_LAYER, WAY_UP)
	_hint("Jump pad", Vector3(0, 15.5, -185.95))
	_floor(-186, -200, 20, "Fly home")
	finish_line = _zone(
		Vector3(-4, 20, -196), Vector3(4, 24, -195.8), MARK_LAYER, Color(GLIDE, 0.35)
	)


## A stretch of the lane with a checkpoint on it, and a sign above its far end.
func _floor(from: float, to: float, height: float, text: String = "") -> void:
	_block(Vector3(-4, -3, to), Vector3(4, height, from), STONE if height == 0.0 else WALL)
	var low := Vector3(-4, height, from - 3.0)
	checkpoints.append(_zone(low, low + Vector3(8, 4, 2), MARK_LAYER, Color.TRANSPARENT))
	if text != "":
		_hint(text, Vector3(0, height + 4.5, to))


func _hint(text: String, place: Vector3) -> void:
	var label := _sign(text, place)
	label.visibility_range_end = SIGHT
	label.outline_size = 14
