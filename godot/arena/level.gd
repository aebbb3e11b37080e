extends "res://arena/builder.gd"
## The yard, with targets, steps, ice and a ferry.

const Target := preload("res://arena/target.gd")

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
	_block(Vector3(-21, -3, -22), Vector3(-20, 5, 16), WALL)
	_block(Vector3(-36, -3, 16), Vector3(-20, 0, 20), WAY_UP)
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
	_sign("Course", Vector3(-20, 3.5, 18), PI / 2.0)
	_sign("Ride", Vector3(20, 2.5, 6), -PI / 2.0)
	for place in TARGETS:
		var target := Target.new()
		target.position = place
		add_child(target)
		targets.append(target)


func _physics_process(delta: float) -> void:
	_time += delta
	_ferry.position = FERRY_MIDDLE + Vector3.RIGHT * FERRY_REACH * sin(TAU * _time / FERRY_PERIOD)
