## What [AnyhzDebug2D] and [AnyhzDebug3D] share.

const PATH := Color.YELLOW
const TOUCH := Color.RED
const VELOCITY := Color.CYAN

## The velocity is drawn as the way that it would cover in this long.
const VELOCITY_SECONDS := 0.2

const AFTER_THE_GAME := 1000


## Puts a label at the top right of the screen.
static func add_label(parent: Node, label: Label) -> void:
	label.set_anchors_and_offsets_preset(Control.PRESET_TOP_RIGHT, Control.PRESET_MODE_MINSIZE, 16)
	label.grow_horizontal = Control.GROW_DIRECTION_BEGIN
	label.add_theme_constant_override("outline_size", 6)
	label.add_theme_color_override("font_outline_color", Color.BLACK)
	var layer := CanvasLayer.new()
	layer.add_child(label)
	parent.add_child(layer)


static func describe(body: Node) -> String:
	var states: Array[String] = []
	for state: String in ["on_floor", "on_wall", "on_ceiling", "crouching", "jump_ready"]:
		if body.call("is_" + state):
			states.append(state)
	var zones: Array[String] = []
	for zone: Node in body.call("get_zones"):
		zones.append(zone.name)
	var lines := [
		"velocity %.1v" % body.get("velocity"),
		"state: " + ", ".join(states),
		"moves: " + ", ".join(body.call("get_active_moves")),
		"zones: " + ", ".join(zones),
	]
	return "\n".join(lines)
