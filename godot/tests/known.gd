extends "res://tests/suite.gd"
## A body keeps what it has read of the solids round it. No change to one of those may be missed.

const FRAME := 1.0 / 60.0
const KINDS: Array[String] = [
	"StaticBody3D", "AnimatableBody3D", "RigidBody3D", "CharacterBody3D", "AnyhzBody3D"
]
## Of the middle of the solid, which is a metre thick. The body walks along x from the origin.
const AHEAD := 1.3
const WIDE := Vector3(1, 1.8, 20)


func test_a_solid_that_the_body_leans_on_can_give_way() -> void:
	var changes := {
		"freed": func(solid: Node3D, _body: Node3D) -> void: solid.free(),
		"taken out": func(solid: Node3D, _body: Node3D) -> void: _banish(solid),
		"moved": func(solid: Node3D, _body: Node3D) -> void: solid.position.z = 30,
		"re-layered": func(solid: Node3D, _body: Node3D) -> void: solid.collision_layer = 2,
		"masked": func(_solid: Node3D, body: Node3D) -> void: body.collision_mask = 4,
		"paused": func(solid: Node3D, _body: Node3D) -> void: solid.process_mode = PROCESS_MODE_DISABLED,
		"disabled": func(solid: Node3D, _body: Node3D) -> void: solid.get_child(0).disabled = true,
		"offset": func(solid: Node3D, _body: Node3D) -> void: solid.get_child(0).position.z = 3,
		"stripped": func(solid: Node3D, _body: Node3D) -> void: solid.get_child(0).free(),
		"excepted": func(solid: Node3D, body: Node3D) -> void: body.add_collision_exception_with(solid),
		"excepts": func(solid: Node3D, body: Node3D) -> void: solid.add_collision_exception_with(body),
	}
	for kind in KINDS:
		for change: String in changes:
			var solid := _add_solid(kind, 0.0)
			var body := add_body()
			check(await _is_blocked(body), kind)
			changes[change].call(solid, body)
			check(not await _is_blocked(body), "%s %s" % [kind, change])
			clear()


func test_a_solid_that_the_body_has_passed_through_can_turn_solid() -> void:
	var switches := {
		"layer": func(solid: Node3D, is_on: bool) -> void: solid.collision_layer = int(is_on),
		"shape": func(solid: Node3D, is_on: bool) -> void: solid.get_child(0).disabled = not is_on,
		"pause":
		func(solid: Node3D, is_on: bool) -> void:
			solid.process_mode = PROCESS_MODE_INHERIT if is_on else PROCESS_MODE_DISABLED,
	}
	for kind in KINDS:
		for switch: String in switches:
			var solid := _add_solid(kind, 0.0)
			var body := add_body()
			for is_on: bool in [true, false, true]:
				body.teleport(Vector3.ZERO)
				switches[switch].call(solid, is_on)
				check(await _is_blocked(body) == is_on, "%s %s %s" % [kind, switch, is_on])
			clear()


func test_a_solid_that_the_body_has_left_behind_can_reach_across_its_path() -> void:
	var changes := {
		"moved": func(solid: Node3D) -> void: solid.position.z = 0,
		"offset": func(solid: Node3D) -> void: solid.get_child(0).position.z = -solid.position.z,
		"grown": func(solid: Node3D) -> void: solid.get_child(0).shape.size = WIDE,
		"reshaped": func(solid: Node3D) -> void: solid.get_child(0).shape = box(WIDE),
		"added to": _add_wing,
	}
	for kind in KINDS:
		for change: String in changes:
			for aside: float in [1.2, 3.2, 8.0]:
				var solid := _add_solid(kind, aside)
				var body := add_body(Vector3.BACK * aside)
				check(await _is_blocked(body), kind)
				body.set_walk(Vector3.ZERO)
				body.teleport(Vector3.ZERO)
				body.advance(FRAME)
				changes[change].call(solid)
				check(await _is_blocked(body), "%s %s from %s m" % [kind, change, aside])
				clear()


func test_a_character_that_grows_from_afar_is_met_in_that_very_frame() -> void:
	for kind: String in ["CharacterBody3D", "AnyhzBody3D"]:
		var solid := _add_solid(kind, 8.0)
		var body := add_body(Vector3.BACK * 8.0)
		check(await _is_blocked(body), kind)
		body.teleport(Vector3.ZERO)
		body.advance(FRAME)
		solid.get_child(0).shape.size = WIDE
		body.advance(0.5)
		near(body.position.x, AHEAD - 0.9, 1e-4, kind)
		clear()


## A solid that floats just over a floor, with its origin at its foot.
func _add_solid(kind: String, aside: float) -> Node3D:
	add_floor().collision_layer = 1 | 4
	var solid: PhysicsBody3D = ClassDB.instantiate(kind)
	solid.collision_mask = 4 if solid is AnyhzBody3D else 0
	if solid is RigidBody3D:
		solid.set("gravity_scale", 0.0)
		solid.set("mass", 1000.0)
	elif kind == "CharacterBody3D":
		solid.set("velocity", Vector3.DOWN)
	add(solid, box(Vector3(1, 1.8, 1)), Vector3(AHEAD, 0.01, aside), Vector3.UP * 0.9)
	if solid is AnyhzBody3D:
		solid.call("advance", FRAME)
	return solid


func _add_wing(solid: Node3D) -> void:
	var wing: CollisionShape3D = solid.get_child(0).duplicate()
	wing.shape = box(WIDE)
	solid.add_child(wing)


## Into a world of its own.
func _banish(solid: Node3D) -> void:
	var elsewhere := SubViewport.new()
	elsewhere.own_world_3d = true
	add_child(elsewhere)
	solid.reparent(elsewhere)


## Has the body walk on for a while, once the engine has taken in any change.
func _is_blocked(body: AnyhzBody3D) -> bool:
	await ticks(3)
	body.set_walk(Vector3.RIGHT)
	for _frame in 8:
		body.advance(3 * FRAME)
	return body.position.x < AHEAD - 0.85
