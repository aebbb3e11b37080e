extends Control
## A client at the screen's frame rate and a server at 20 Hz, each in a world of its own.

const Client := preload("client.gd")
const Server := preload("server.gd")

const SERVER_FRAME := 1.0 / 20.0
const LOSS := 0.25
const CAPTION := """Arrows walk, Space jumps, and Tab switches packet loss.
Left: the client, at %d fps. Right: the server, at %d fps.
%d ms each way, %d%% lost. %d states confirmed, %d corrected."""

var _server_debt := 0.0

@onready var client: Client = $Client
@onready var server: Server = $Server
@onready var _caption: Label = $Caption


func _ready() -> void:
	client.link.call_port(server.link.get_port())


func _process(delta: float) -> void:
	var walk := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	run_frame(delta, walk, Input.is_action_pressed("ui_accept"))
	var rates := [Engine.get_frames_per_second(), roundi(1.0 / SERVER_FRAME)]
	var network := [client.link.delay * 1000.0, client.link.loss * 100.0]
	_caption.text = CAPTION % (rates + network + [client.confirmations, client.corrections])


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		client.link.loss = LOSS - client.link.loss
		server.link.loss = client.link.loss


func run_frame(delta: float, walk: Vector2, jump: bool) -> void:
	client.run_frame(delta, walk, jump)
	_server_debt += delta
	while _server_debt >= SERVER_FRAME:
		_server_debt -= SERVER_FRAME
		server.run_frame(SERVER_FRAME)
