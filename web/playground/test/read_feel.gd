extends SceneTree
## Writes the properties of feel.tres to feel.json, with each enum by its name.


func _initialize() -> void:
	# An error ends this function, and must still end the program.
	quit.call_deferred()
	var feel: Resource = load("res://feel.tres")
	var values: Dictionary = {}
	for property: Dictionary in feel.get_property_list():
		var value: Variant = feel.get(property.name)
		if property.hint == PROPERTY_HINT_ENUM:
			value = property.hint_string.get_slice(",", value).get_slice(":", 0).to_lower()
		values[property.name] = value
	var file: FileAccess = FileAccess.open("res://feel.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(values, "", true, true))
