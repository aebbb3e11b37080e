extends Node3D
## What shots, grenades, blasts and the rope look like. Nothing here changes the game.

const FIRE := Color(1.0, 0.5, 0.12)
const FLASH := Color(1.0, 0.93, 0.6)

## A glow fades out between these distances from the eye, so that a blast at the feet hides nothing.
const FULL_GLOW := 7.0
const NO_GLOW := 1.5

var _grenades := MultiMesh.new()
var _rope := MeshInstance3D.new()

@onready var _tracer: AnyhzTracer3D = $Tracer


func _ready() -> void:
	_grenades.transform_format = MultiMesh.TRANSFORM_3D
	_grenades.mesh = _glowing_ball(0.12, FIRE)
	var instances := MultiMeshInstance3D.new()
	instances.multimesh = _grenades
	add_child(instances)
	_rope.mesh = BoxMesh.new()
	add_child(_rope)


func show_grenades(positions: PackedVector3Array) -> void:
	_grenades.instance_count = positions.size()
	for index in positions.size():
		_grenades.set_instance_transform(index, Transform3D(Basis.IDENTITY, positions[index]))


## There is no rope if the anchor is zero.
func show_rope(hand: Vector3, anchor: Vector3) -> void:
	_rope.visible = anchor != Vector3.ZERO
	if _rope.visible:
		var line := anchor - hand
		var turn := Basis(Quaternion(Vector3.UP, line.normalized()))
		_rope.basis = turn * Basis.from_scale(Vector3(0.025, line.length(), 0.025))
		_rope.position = hand + line / 2.0


func trace(from: Vector3, to: Vector3) -> void:
	_tracer.add(from, to)
	spark(to)


func spark(place: Vector3) -> void:
	_puff(place, 0.25, FLASH, 0.18)


func burst(place: Vector3, color: Color) -> void:
	_puff(place, 1.8, color, 0.4)
	_scatter(place, color)


func explode(place: Vector3) -> void:
	var ring := TorusMesh.new()
	ring.inner_radius = 4.3
	ring.outer_radius = 4.5
	ring.material = _glow(FIRE)
	_swell(place, ring, 0.5)
	_puff(place, 2.0, Color(FIRE, 0.8), 0.45)
	_puff(place, 1.1, FLASH, 0.3)
	_scatter(place, FLASH)


func _puff(place: Vector3, radius: float, color: Color, seconds: float) -> void:
	var mesh := _glowing_ball(radius, color)
	var material: StandardMaterial3D = mesh.material
	material.distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_PIXEL_ALPHA
	material.distance_fade_min_distance = NO_GLOW
	material.distance_fade_max_distance = FULL_GLOW
	_swell(place, mesh, seconds)


## Shows a mesh that swells and fades.
func _swell(place: Vector3, mesh: Mesh, seconds: float) -> void:
	var look := MeshInstance3D.new()
	look.mesh = mesh
	look.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	look.sorting_offset = -mesh.get_aabb().size.x
	look.position = place
	look.scale = Vector3.ONE * 0.2
	add_child(look)
	# Otherwise a long frame could see it out before it was ever drawn.
	await get_tree().process_frame
	var tween := look.create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	tween.tween_property(look, "scale", Vector3.ONE, seconds).set_ease(Tween.EASE_OUT)
	var fade := tween.tween_property(look.get_active_material(0), "albedo_color:a", 0.0, seconds)
	fade.set_trans(Tween.TRANS_LINEAR)
	tween.finished.connect(look.queue_free)


func _scatter(place: Vector3, color: Color) -> void:
	var embers := CPUParticles3D.new()
	embers.mesh = _glowing_ball(0.04, color)
	embers.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	embers.position = place
	embers.amount = 48
	embers.one_shot = true
	embers.explosiveness = 1.0
	embers.direction = Vector3.UP
	embers.spread = 80.0
	embers.gravity = Vector3.DOWN * 20.0
	embers.initial_velocity_min = 6.0
	embers.initial_velocity_max = 16.0
	embers.finished.connect(embers.queue_free)
	add_child(embers)


func _glow(color: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.albedo_color = color
	return material


func _glowing_ball(radius: float, color: Color) -> SphereMesh:
	var mesh := SphereMesh.new()
	mesh.radius = radius
	mesh.height = 2.0 * radius
	mesh.radial_segments = 32 if radius > 1.0 else 8
	mesh.rings = 16 if radius > 1.0 else 4
	mesh.material = _glow(color)
	return mesh
