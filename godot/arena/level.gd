extends Node3D
## Builds the level out of boxes. Colour says what a surface is for.

const Target := preload("res://arena/target.gd")
const GRID := preload("res://arena/grid.gdshader")

const STONE := Color(0.62, 0.64, 0.7)
const WALL := Color(0.33, 0.4, 0.58)
const WAY_UP := Color(0.92, 0.66, 0.3)
const GLIDE := Color(0.25, 0.72, 0.62)
const BLAST := Color(0.85, 0.36, 0.34)
const MOVING := Color(0.66, 0.46, 0.9)
const ICE := Color(0.7, 0.9, 1.0)

const FERRY_MIDDLE := Vector3(30, -0.25, 6)
const FERRY_REACH := 7.5
const FERRY_PERIOD := 8.0

const TARGETS: Array[Vector3] = [
	Vector3(-3, 1.6, -2),
	Vector3(5, 2.2, -7),
	Vector3(0, 4.6, -19),
	Vector3(-16, 9.6, -3),
	Vector3(0, 1.6, -40),
	Vector3(45, 1.6, 6),
]

var targets: Array[Target] = []

var _ferry := AnimatableBody3D.new()
var _time := 0.0


func _ready() -> void:
	_block(Vector3(-20, -3, -22), Vector3(20, 0, 20), STONE)
	_block(Vector3(-21, -3, -22), Vector3(-20, 5, 21), WALL)
	_block(Vector3(-20, -3, 20), Vector3(20, 5, 21), WALL)
	_block(Vector3(-20, 0, -22), Vector3(20, 3, -16), WALL)
	_block(Vector3(9, 0, -1), Vector3(11, 5, 1), WALL)
	for step in 12:
		var edge := -10.0 - 0.5 * step
		_block(Vector3(-11, 0, edge - 0.5), Vector3(-6, 0.25 * (step + 1), edge), WAY_UP)
	_ramp(Vector3(10.5, 0, -7), Vector3(10.5, 3, -16), 5.0)
	_block(Vector3(-19, 0, -6), Vector3(-13, 8, 0), BLAST)
	_block(Vector3(-7, -3, -45), Vector3(7, 0, -33.5), GLIDE)
	_block(Vector3(40, -3, 0), Vector3(50, 0, 12), MOVING)

	var rink := _block(Vector3(-17, 0, 6), Vector3(-7, 0.05, 16), ICE)
	rink.physics_material_override = PhysicsMaterial.new()
	rink.physics_material_override.friction = 0.05

	_ferry.position = FERRY_MIDDLE
	_add_box(_ferry, Vector3(4.5, 0.5, 4.5), MOVING)
	_sign("Blast up", Vector3(-16, 5, 0.05), 0.0)
	_sign("Glide across", Vector3(0, 7, -22), 0.0)
	_sign("Ride", Vector3(20, 2.5, 6), -PI / 2.0)
	for place in TARGETS:
		var target := Target.new()
		target.position = place
		add_child(target)
		targets.append(target)


func _physics_process(delta: float) -> void:
	_time += delta
	_ferry.position = FERRY_MIDDLE + Vector3.RIGHT * FERRY_REACH * sin(TAU * _time / FERRY_PERIOD)


func _block(low: Vector3, high: Vector3, color: Color) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.position = (low + high) / 2.0
	_add_box(body, high - low, color)
	return body


## A slab whose top runs from `foot` to `top`.
func _ramp(foot: Vector3, top: Vector3, width: float) -> void:
	var body := StaticBody3D.new()
	body.basis = Basis.looking_at(top - foot)
	body.position = (foot + top) / 2.0 - body.basis.y * 1.5
	_add_box(body, Vector3(width, 3.0, foot.distance_to(top)), WAY_UP)


func _add_box(body: StaticBody3D, size: Vector3, color: Color) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)

	var material := ShaderMaterial.new()
	material.shader = GRID
	material.set_shader_parameter("color", color)
	material.set_shader_parameter("size", size)
	var mesh := BoxMesh.new()
	mesh.size = size
	mesh.material = material
	var look := MeshInstance3D.new()
	look.mesh = mesh
	body.add_child(look)
	add_child(body)


func _sign(text: String, place: Vector3, yaw: float) -> void:
	var label := Label3D.new()
	label.text = text
	label.font_size = 96
	label.outline_size = 0
	label.pixel_size = 0.011
	label.position = place
	label.rotation.y = yaw
	add_child(label)
