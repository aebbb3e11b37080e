extends "res://arena/builder.gd"
## A planet beside the yard, and a loop in it.

const FIELD_LAYER := 5

const PLANET := Vector3(27.5, 4, -10)
const PLANET_RADIUS := 5.0
const SKY_RADIUS := 7.5
const POST := Vector3(0.3, 4.2, 0.3)

const LOOP := Vector3(14, 4.5, 14)
const LOOP_RADIUS := 4.5
const LOOP_WIDTH := 5.0
const LOOP_FACES := 32
const THICKNESS := 0.3

## In this, up is to follow the ground.
var loop_zone: Area3D


func _ready() -> void:
	_planet()
	_loop()


func _planet() -> void:
	var ground := _ball(StaticBody3D.new(), PLANET_RADIUS)
	var look := MeshInstance3D.new()
	var mesh := SphereMesh.new()
	mesh.radius = PLANET_RADIUS
	mesh.height = 2.0 * PLANET_RADIUS
	mesh.material = _chequers()
	look.mesh = mesh
	ground.add_child(look)
	# The horizon is below a level view, so these are what shows that the ground is going by.
	for corner in 8:
		var up := (Vector3(corner & 1, corner >> 1 & 1, corner >> 2) - Vector3.ONE / 2.0).normalized()
		var post := StaticBody3D.new()
		post.quaternion = Quaternion(Vector3.UP, up)
		post.position = PLANET + up * (PLANET_RADIUS + POST.y / 2.0 - POST.x)
		_add_box(post, POST, WAY_UP)

	var sky: Area3D = _ball(Area3D.new(), SKY_RADIUS)
	sky.collision_layer = 1 << (FIELD_LAYER - 1)
	sky.collision_mask = 2
	sky.monitoring = false
	sky.gravity_space_override = Area3D.SPACE_OVERRIDE_REPLACE
	sky.gravity_point = true
	sky.gravity_point_center = Vector3.ZERO
	_sign("Jump to the planet", Vector3(20, 1, -10), -PI / 2.0).pixel_size = 0.005


func _loop() -> void:
	var length := 2.0 * (LOOP_RADIUS + THICKNESS) * tan(PI / LOOP_FACES)
	for index in LOOP_FACES:
		var face := StaticBody3D.new()
		face.basis = Basis(Vector3.RIGHT, TAU * index / LOOP_FACES)
		# The lowest is a hair above the yard, so that the two do not flicker.
		face.position = LOOP - face.basis.y * (LOOP_RADIUS + THICKNESS / 2.0) + Vector3.UP * 0.01
		_add_box(face, Vector3(LOOP_WIDTH, THICKNESS, length), WAY_UP if index % 4 else BLAST)
	var half := Vector3(LOOP_WIDTH / 2.0, LOOP_RADIUS, LOOP_RADIUS)
	loop_zone = _zone(LOOP - half, LOOP + half, FIELD_LAYER, Color.TRANSPARENT)
	_sign("Run round", LOOP, -PI / 2.0)


func _ball(body: CollisionObject3D, radius: float) -> CollisionObject3D:
	var shape := SphereShape3D.new()
	shape.radius = radius
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.add_child(collision)
	body.position = PLANET
	add_child(body)
	return body


func _chequers() -> Material:
	var image := Image.create(24, 12, false, Image.FORMAT_RGB8)
	for x in 24:
		for y in 12:
			image.set_pixel(x, y, GLIDE.darkened(0.25 * ((x + y) % 2)))
	var material := StandardMaterial3D.new()
	material.albedo_texture = ImageTexture.create_from_image(image)
	material.texture_filter = BaseMaterial3D.TEXTURE_FILTER_NEAREST
	return material
