extends "res://tests/suite.gd"
## Every setting, move and event of the library's description is in the addon.

var described: Dictionary = JSON.parse_string(
	FileAccess.get_file_as_string("res://tests/described.json")
)


func test_each_setting_is_a_property_with_its_default() -> void:
	for kind: String in described.classes:
		var holder: Object = ClassDB.instantiate(kind)
		for property: String in described.classes[kind]:
			var wanted: Variant = described.classes[kind][property]
			var found: Variant = holder.get(property)
			if wanted is Array:
				check(found == vector(wanted), property)
			else:
				near(float(found), wanted, 1e-12, property)
			if found is bool:
				holder.set(property, not found)
				check(holder.get(property) != found, property)
		if holder is Node:
			holder.free()


func test_each_move_has_a_slot_and_each_event_a_signal() -> void:
	var move_set := AnyhzMoves.new()
	for move: String in described.moves:
		move_set.set(move, ClassDB.instantiate("Anyhz" + move.to_pascal_case()))
		check(move_set.get(move) is Resource, move)
	for event: String in described.signals:
		for kind: String in ["AnyhzBody2D", "AnyhzBody3D"]:
			check(ClassDB.class_has_signal(kind, event), event)
