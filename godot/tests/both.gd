extends "res://tests/paced.gd"
## For tests that are played in 3D and in 2D. Places are in metres, with y up, on the plane z = 0.

const PIXELS := 32.0
const FEW_RATES: Array[int] = [30, 45, 100]

var is_flat := false
## Names the run, for messages.
var run := ""


## Calls `test(rate)` on an empty stage, at each rate and in each dimension.
func each(test: Callable, rates: Array[int] = FEW_RATES) -> void:
	for flat: bool in [false, true]:
		for rate in rates:
			is_flat = flat
			run = "%s at %d Hz" % ["2D" if flat else "3D", rate]
			await test.call(rate)
			clear()


func at(x: float, y: float) -> Variant:
	if is_flat:
		return Vector2(x, -y) * PIXELS
	return Vector3(x, y, 0)


func metres(value: Variant) -> Vector2:
	return Vector2(value.x, -value.y) / PIXELS if is_flat else Vector2(value.x, value.y)


## Where one node is from another.
func gap(node: Node, from: Node) -> Vector2:
	return metres(node.global_position - from.global_position)


## A node of the class that is named without its 2D or 3D.
func make(kind: String) -> Node:
	return ClassDB.instantiate(kind + ("2D" if is_flat else "3D"))


## A block whose origin is at the middle of its top.
func slab(kind: String, x: float, y: float, width: float, height := 1.0) -> Node:
	return _fill(make(kind), cuboid(width, height, 8.0), at(x, y), at(0, -height / 2.0))


func cuboid(width: float, height: float, depth: float) -> Resource:
	if not is_flat:
		return box(Vector3(width, height, depth))
	var shape := RectangleShape2D.new()
	shape.size = Vector2(width, height) * PIXELS
	return shape


## A round body of some class, whose origin is at its centre.
func ball(kind: String, x: float, y: float, radius: float) -> Node:
	var shape: Resource = CircleShape2D.new() if is_flat else SphereShape3D.new()
	shape.radius = radius * (PIXELS if is_flat else 1.0)
	return _fill(make(kind), shape, at(x, y), at(0, 0))


## A body of the default size, whose origin is at its feet.
func walker(x: float, y: float, is_square := false) -> Node:
	var shape: Resource = CapsuleShape2D.new() if is_flat else CapsuleShape3D.new()
	shape.radius = 0.4 * (PIXELS if is_flat else 1.0)
	shape.height = 1.8 * (PIXELS if is_flat else 1.0)
	shape = cuboid(0.8, 1.8, 0.8) if is_square else shape
	return _fill(make("AnyhzBody"), shape, at(x, y), at(0, 0.9))


func walk(body: Node, x: float) -> void:
	body.set_walk(at(x, 0) / (PIXELS if is_flat else 1.0))


func add_shape(body: Node, shape: Resource, offset: Variant) -> Node:
	var holder := make("CollisionShape")
	holder.shape = shape
	holder.position = offset
	body.add_child(holder)
	return holder


## For `play`: it calls `act(frame)` in its turn among the bodies, counting from 1.
func cue(act: Callable) -> Node:
	var node := Cue.new()
	node.act = act
	add_child(node)
	return node


func _fill(body: Node, shape: Resource, place: Variant, offset: Variant) -> Node:
	add_shape(body, shape, offset)
	body.position = place
	add_child(body)
	return body


class Cue:
	extends Node

	var act: Callable
	var frame := 0

	func advance(_delta: float) -> void:
		frame += 1
		act.call(frame)
