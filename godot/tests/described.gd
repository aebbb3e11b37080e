extends "res://tests/suite.gd"
## Every setting, move and event that the library describes is in the addon, and its pages are true.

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


func test_each_option_of_a_choice_has_a_constant() -> void:
	for kind: String in described.classes.keys() + ["AnyhzControls3D"]:
		for property in ClassDB.class_get_property_list(kind, true):
			# A gamepad is a device's number.
			if property.hint != PROPERTY_HINT_ENUM or property.name == "gamepad":
				continue
			var choice: String = property.name.trim_prefix("ground_").trim_prefix("air_")
			var options: PackedStringArray = property.hint_string.split(",")
			for number in options.size():
				var option := options[number].get_slice(":", 0).to_snake_case()
				var constant := ("%s_%s" % [choice, option]).to_upper()
				check(ClassDB.class_has_integer_constant(kind, constant), constant)
				check(ClassDB.class_get_integer_constant(kind, constant) == number, constant)


func test_each_move_has_a_slot_and_each_event_a_signal() -> void:
	var move_set := AnyhzMoves.new()
	for move: String in described.moves:
		move_set.set(move, ClassDB.instantiate("Anyhz" + move.to_pascal_case()))
		check(move_set.get(move) is Resource, move)
	for event: String in described.signals:
		for kind: String in ["AnyhzBody2D", "AnyhzBody3D"]:
			check(ClassDB.class_has_signal(kind, event), event)


func test_the_reference_page_has_each_method_and_signal_as_the_engine_does() -> void:
	var page := FileAccess.get_file_as_string("res://addons/anyhz/docs/godot-reference.md")
	for kind in ClassDB.get_class_list():
		if not kind.begins_with("Anyhz") or kind == "AnyhzBody2D":
			continue
		var properties := ClassDB.class_get_property_list(kind, true).map(
			func(property: Dictionary) -> String: return property.name
		)
		var signals := ClassDB.class_get_signal_list(kind, true)
		for member in ClassDB.class_get_method_list(kind, true) + signals:
			if member.name.substr(4) not in properties:
				var arguments: Array = member.args.map(_pattern_of)
				var pattern := "[` ]%s\\(%s\\)" % [member.name, ", ".join(arguments)]
				check(RegEx.create_from_string(pattern).search(page) != null, pattern)


func test_the_pages_about_godot_have_no_dead_link_in_the_zip() -> void:
	var pages := Array(DirAccess.get_files_at("res://addons/anyhz/docs"))
	pages = pages.filter(func(page: String) -> bool: return page.begins_with("godot"))
	for page: String in pages + ["multiplayer.md", "../README.md"]:
		var path := "res://addons/anyhz/docs".path_join(page).simplify_path()
		var links := RegEx.create_from_string("\\]\\(([^:)#]*)#?([^:)]*)\\)")
		for link in links.search_all(FileAccess.get_file_as_string(path)):
			var target := path.get_base_dir().path_join(link.strings[1]) if link.strings[1] else path
			var is_there := FileAccess.file_exists(target)
			if is_there and link.strings[2]:
				is_there = link.strings[2] in _anchors_of(target)
			check(is_there, "%s links to %s" % [page, link.strings[0]])


func _pattern_of(argument: Dictionary) -> String:
	var kind: String = argument["class_name"]
	if kind.is_empty():
		kind = type_string(argument.type) if argument.type != TYPE_NIL else "Variant"
	return "%s: %s[^,)]*" % [argument.name, kind]


func _anchors_of(page: String) -> Array:
	var headings := RegEx.create_from_string("(?m)^#+ (.*)$")
	var marks := RegEx.create_from_string("[^\\w -]")
	return headings.search_all(FileAccess.get_file_as_string(page)).map(
		func(it: RegExMatch) -> String:
			return marks.sub(it.strings[1], "", true).strip_edges().to_lower().replace(" ", "-")
	)
