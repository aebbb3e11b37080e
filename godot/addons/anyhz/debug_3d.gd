class_name AnyhzDebug3D
extends MeshInstance3D
## Draws what its parent [AnyhzBody3D] touches, its state and its predicted path.

const Debug := preload("debug.gd")

## How far ahead to draw the path.
@export_range(0.0, 5.0, 0.1, "suffix:s") var seconds := 1.5

var _lines := ImmediateMesh.new()
var _label := Label.new()

@onready var _body: AnyhzBody3D = get_parent()


func _ready() -> void:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.vertex_color_use_as_albedo = true
	material.no_depth_test = true
	material_override = material
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	mesh = _lines
	top_level = true
	global_transform = Transform3D.IDENTITY
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	process_priority = Debug.AFTER_THE_GAME
	Debug.add_label(self, _label)


func _process(_delta: float) -> void:
	_label.visible = is_visible_in_tree()
	if not _label.visible:
		return
	_label.text = Debug.describe(_body)
	_lines.clear_surfaces()
	_lines.surface_begin(Mesh.PRIMITIVE_LINES)
	var path := _body.predict_path(seconds)
	for index in range(1, path.size()):
		_line(path[index - 1], path[index], Debug.PATH)
	for touch: Dictionary in _body.get_touches():
		_line(touch.point, touch.point + touch.normal, Debug.TOUCH)
	var origin := _body.global_position
	_line(origin, origin + _body.get_real_velocity() * Debug.VELOCITY_SECONDS, Debug.VELOCITY)
	_lines.surface_end()


func _line(from: Vector3, to: Vector3, color: Color) -> void:
	_lines.surface_set_color(color)
	_lines.surface_add_vertex(from)
	_lines.surface_add_vertex(to)
