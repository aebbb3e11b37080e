extends Node3D
## What shots, grenades and blasts look like. Nothing here changes the game.

const FIRE := Color(1.0, 0.5, 0.12)
const FLASH := Color(1.0, 0.93, 0.6)

var _grenades := MultiMesh.new()

@onready var _tracer: AnyhzTracer3D = $Tracer


func _ready() -> void:
	_grenades.transform_format = MultiMesh.TRANSFORM_3D
	_grenades.mesh = _glowing_ball(0.12, FIRE)
	var instances := MultiMeshInstance3D.new()
	instances.multimesh = _grenades
	add_child(instances)


func show_grenades(positions: PackedVector3Array) -> void:
	_grenades.instance_count = positions.size()
	for index in positions.size():
		_grenades.set_instance_transform(index, Transform3D(Basis.IDENTITY, positions[index]))


func trace(from: Vector3, to: Vector3) -> void:
	_tracer.add(from, to)
	spark(to)


func spark(place: Vector3) -> void:
	_puff(place, 0.25, FLASH, 0.18)


func burst(place: Vector3, color: Color) -> void:
	_puff(place, 1.8, color, 0.4)
	_scatter(place, color)


func explode(place: Vector3) -> void:
	_puff(place, 4.5, Color(FIRE, 0.75), 0.7)
	_puff(place, 2.2, FLASH, 0.5)
	_scatter(place, FLASH)


## A ball that swells and fades.
func _puff(place: Vector3, radius: float, color: Color, seconds: float) -> void:
	var ball := MeshInstance3D.new()
	ball.mesh = _glowing_ball(radius, color)
	ball.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	ball.sorting_offset = -radius
	ball.position = place
	ball.scale = Vector3.ONE * 0.45
	add_child(ball)
	# Otherwise a long frame could see it out before it was ever drawn.
	await get_tree().process_frame
	var tween := ball.create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	tween.tween_property(ball, "scale", Vector3.ONE, seconds).set_ease(Tween.EASE_OUT)
	var fade := tween.tween_property(ball.get_active_material(0), "albedo_color:a", 0.0, seconds)
	fade.set_trans(Tween.TRANS_LINEAR)
	tween.finished.connect(ball.queue_free)


func _scatter(place: Vector3, color: Color) -> void:
	var embers := CPUParticles3D.new()
	embers.mesh = _glowing_ball(0.07, color)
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


func _glowing_ball(radius: float, color: Color) -> SphereMesh:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.albedo_color = color
	var mesh := SphereMesh.new()
	mesh.radius = radius
	mesh.height = 2.0 * radius
	mesh.radial_segments = 32 if radius > 1.0 else 8
	mesh.rings = 16 if radius > 1.0 else 4
	mesh.material = material
	return mesh
