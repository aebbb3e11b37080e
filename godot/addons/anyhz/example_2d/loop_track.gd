extends CollisionPolygon2D
## A closed track with round ends, which is run on the inside.

const RADIUS := 220.0
const HALF_STRAIGHT := 250.0
const FACES := 24


func _ready() -> void:
	var corners := PackedVector2Array()
	for side: float in [1.0, -1.0]:
		for index in FACES + 1:
			var way := Vector2.UP.rotated(PI * index / FACES)
			corners.append(side * (Vector2.RIGHT * HALF_STRAIGHT + way * RADIUS))
	polygon = corners


func _draw() -> void:
	draw_colored_polygon(polygon, Color(0.14, 0.17, 0.27))
	draw_polyline(polygon + polygon.slice(0, 1), Color(0.25, 0.72, 0.62), 4.0, true)
