extends Node3D
## Builds a level out of boxes. Colour says what a surface is for.

const GRID := preload("res://arena/grid.gdshader")

const STONE := Color(0.62, 0.64, 0.7)
const WALL := Color(0.33, 0.4, 0.58)
const WAY_UP := Color(0.92, 0.66, 0.3)
const GLIDE := Color(0.25, 0.72, 0.62)
const BLAST := Color(0.85, 0.36, 0.34)
const MOVING := Color(0.66, 0.46, 0.9)
const ICE := Color(0.7, 0.9, 1.0)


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
	var material := ShaderMaterial.new()
	material.shader = GRID
	material.set_shader_parameter("color", color)
	material.set_shader_parameter("size", size)
	_add(body, size, material)


## A volume that can be seen through.
func _zone(low: Vector3, high: Vector3, layer: int, color: Color) -> Area3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	var area := Area3D.new()
	area.position = (low + high) / 2.0
	area.collision_layer = 1 << (layer - 1)
	area.monitoring = false
	area.visible = color.a > 0.0
	_add(area, high - low, material)
	return area


func _add(body: CollisionObject3D, size: Vector3, material: Material) -> void:
	var shape := BoxShape3D.new()
	shape.size = size
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)

	var mesh := BoxMesh.new()
	mesh.size = size
	mesh.material = material
	var look := MeshInstance3D.new()
	look.mesh = mesh
	body.add_child(look)
	add_child(body)


func _sign(text: String, place: Vector3, yaw: float = 0.0) -> Label3D:
	var label := Label3D.new()
	label.text = text
	label.font_size = 96
	label.outline_size = 0
	label.double_sided = false
	label.pixel_size = 0.011
	label.position = place
	label.rotation.y = yaw
	add_child(label)
	return label
