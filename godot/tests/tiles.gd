extends "res://tests/both.gd"
## Tile maps of 16 px, whose polygons the engine merges and cuts up again.

const SQUARE: Array[int] = [-8, -8, 8, -8, 8, 8, -8, 8]
## Each as x and y in turn: thin strips, a table, an arch and a plank on a post.
const OUTLINES: Array[Array] = [
	[-8, 7, 8, -8, 8, -7, -8, 8],
	[-8, 0, 8, -4, 8, -3, -8, 1],
	[-8, -8, 8, -8, 8, 8, 5, 8, 5, -5, -5, -5, -5, 8, -8, 8],
	[-8, -8, 8, -8, 8, 8, 6, -6, -6, -6, -8, 8],
	[-8, -8, 8, -8, 8, -6, 2, -6, 2, 8, -2, 8, -2, -6, -8, -6],
]


func test_a_tile_of_any_outline_is_passed_from_below_only_if_it_is_one_way() -> void:
	is_flat = true
	for outline in OUTLINES:
		for is_one_way: bool in [false, true]:
			_add_row(outline, is_one_way)
			await ticks(2)
			for x: float in [2.0, 2.2, 2.4]:
				var body := walker(x, -3, true)
				body.velocity = at(0, 20)
				body.advance(0.3)
				check((body.position.y < 0.0) == is_one_way, "%s, %s, %s" % [outline, is_one_way, x])
				body.free()
			clear()


func test_a_map_that_moves_carries_at_its_own_speed_at_any_rate() -> void:
	is_flat = true
	for rate: int in [20, 45, 144]:
		for is_kinematic: bool in [false, true]:
			var map := _add_row(SQUARE, false)
			map.use_kinematic_bodies = is_kinematic
			var body := walker(2, 0)
			var watch := func(frame: int) -> void:
				if frame > rate * 0.5:
					near(metres(body.get_platform_velocity()), Vector2(1, 2), 0.01, "%d Hz" % rate)
			var move := func(t: float) -> void: map.position = at(1, 2) * maxf(t - 0.2, 0)
			await play(rate, 0.8, [body, cue(watch)], move)
			clear()


func _add_row(outline: Array, is_one_way: bool) -> TileMapLayer:
	var points := PackedVector2Array()
	for index in range(0, outline.size(), 2):
		points.append(Vector2(outline[index], outline[index + 1]))
	var map := add_tile_map(points)
	for x in 10:
		map.set_cell(Vector2i(x, 0), 0, Vector2i(int(is_one_way), 0))
	map.update_internals()
	return map
