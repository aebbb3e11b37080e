extends Node3D
## The rules: gems open the door, and the last gem is behind it.

const Knight := preload("knight.gd")
const Lift := preload("lift.gd")

## In radians, and radians a second.
const DOOR_OPEN := 1.7
const DOOR_SPEED := 1.2
const GEM_SPIN := 2.0

@onready var player: Knight = $Knights/Player
@onready var _knights: AnyhzGroup = $Knights
@onready var _gems: Node3D = $Gems
@onready var _door: AnimatableBody3D = $Door
@onready var _lift: Lift = $Lift


func _ready() -> void:
	# The player's controls advance the whole group, and the poses must come after that.
	process_priority = 1
	player.zone_entered.connect(_on_zone_entered)
	for knight: Knight in _knights.get_children():
		if knight != player:
			knight.foes.append(player)
			player.foes.append(knight)


func _process(delta: float) -> void:
	for knight: Knight in _knights.get_children():
		knight.pose(delta)
	for gem: Area3D in _gems.get_children():
		gem.get_node(^"Look").rotate_y(GEM_SPIN * delta)


## Solids are moved in ticks, so that what they push takes one path at any frame rate.
func _physics_process(delta: float) -> void:
	if gems_left() <= 1:
		_door.rotation.y = move_toward(_door.rotation.y, DOOR_OPEN, DOOR_SPEED * delta)


func gems_left() -> int:
	return _gems.get_child_count()


## A body's state has its motion and timers, so a game that is saved in a roll goes on with it.
func save_game() -> Dictionary:
	var states := {}
	for knight: Knight in _knights.get_children():
		states[knight.name] = knight.save_state()
	var gems := _gems.get_children().map(func(gem: Node) -> StringName: return gem.name)
	return {"knights": states, "gems": gems, "door": _door.rotation.y, "lift": _lift.time}


## For a courtyard that has yet to enter the tree, so that no solid is seen to leap. It says whether
## it could.
func load_game(saved: Dictionary) -> bool:
	if not saved.has_all(["knights", "gems", "door", "lift"]):
		return false
	$Door.rotation.y = saved.door
	$Lift.time = saved.lift
	for gem in $Gems.get_children():
		if gem.name not in saved.gems:
			gem.free()
	for knight: Knight in $Knights.get_children():
		if knight.name not in saved.knights:
			knight.free()
		elif not knight.restore_state(saved.knights[knight.name]):
			return false
	return true


func _on_zone_entered(area: Area3D) -> void:
	if area.get_parent() == _gems:
		_gems.remove_child(area)
		area.queue_free()
