extends "res://tests/suite.gd"
## What a release has stored must open in every later one. Never regenerate these files.

const FOLDER := "res://tests/stored/"


func test_each_stored_setting_opens() -> void:
	var itself := func(_section: String, opened: Resource) -> Object: return opened
	_check_lines("tuning-whole.tres", itself)
	var move := func(section: String, opened: Resource) -> Object:
		return opened.get(section.get_slice('"', 1).trim_prefix("Anyhz").to_snake_case())
	_check_lines("moves-v1.tres", move)


func test_a_stored_scene_opens_and_carries_on_from_stored_states() -> void:
	var scene: Node = load(FOLDER + "scene-v1.tscn").instantiate()
	add_child(scene)
	var body: AnyhzBody3D = scene.get_node("Body3D")
	var flat: AnyhzBody2D = scene.get_node("Body2D")
	check([body.tuning.gravity, body.push_tuning.mass, body.zone_mask] == [10.0, 50.0, 3])
	check(body.move_set.sprint != null and flat.top_down and flat.pixels_per_meter == 16.0)
	await ticks(2)
	check(body.restore_state(FileAccess.get_file_as_bytes(FOLDER + "state-3d.json")))
	check(flat.restore_state(FileAccess.get_file_as_bytes(FOLDER + "state-2d.json")))
	check(body.get_active_moves() == [&"sprint"] and body.get_timer_left(&"fuse") == 0.75)
	body.advance(1.5)
	flat.advance(1.5)
	near(body.position, Vector3(25.74573, 0, 0), 1e-5)
	near(flat.position, Vector2(0, 243.2), 1e-4)


## Compares each `name = value` in a file with the property of what `holder` gives for its section.
func _check_lines(file: String, holder: Callable) -> void:
	var opened: Resource = load(FOLDER + file)
	var section := ""
	for line in FileAccess.get_file_as_string(FOLDER + file).split("\n", false):
		if line.begins_with("["):
			section = line
		elif not "SubResource" in line:
			var found: Variant = holder.call(section, opened).get(line.get_slice(" = ", 0))
			check(found == str_to_var(line.get_slice(" = ", 1)), line)
