extends StaticBody3D
## A ball that shows its health: it flinches and reddens when hurt, and vanishes while it is down.

const RADIUS := 0.7
const FULL_COLOR := Color(0.2, 0.95, 0.5)
const SPENT_COLOR := Color(1.0, 0.15, 0.1)
const SETTLE_RATE := 12.0

var health := 1.0:
	set = _set_health

var _look := MeshInstance3D.new()
var _material := StandardMaterial3D.new()


func _ready() -> void:
	var shape := SphereShape3D.new()
	shape.radius = RADIUS
	var collision := CollisionShape3D.new()
	collision.shape = shape
	add_child(collision)

	var mesh := SphereMesh.new()
	mesh.radius = RADIUS
	mesh.height = 2.0 * RADIUS
	mesh.material = _material
	_material.emission_enabled = true
	_material.emission_energy_multiplier = 0.35
	_look.mesh = mesh
	add_child(_look)
	health = 1.0


func _process(delta: float) -> void:
	_look.scale = Anyhz.exp_decay(_look.scale, Vector3.ONE, SETTLE_RATE, delta)


func _set_health(value: float) -> void:
	_look.scale = Vector3.ONE * (1.35 if value < health else 0.1)
	health = value
	visible = health > 0.0
	collision_layer = 1 if visible else 0
	_material.albedo_color = SPENT_COLOR.lerp(FULL_COLOR, health)
	_material.emission = _material.albedo_color
