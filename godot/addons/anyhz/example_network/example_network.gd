extends Control
## Two clients at the screen's frame rate and a server at 20 Hz, each in a world of its own.

const Client := preload("client.gd")
const Server := preload("server.gd")

const SERVER_FRAME := 1.0 / 20.0
const LOSS := 0.25
const CAPTION := """Arrows walk, Space jumps, Tab switches loss, and Escape has you shoved.
Left: your client, at %d fps. Right: the server, at %d fps. The white player is another client.
%d ms each way, %d%% lost. %d states confirmed, %d corrected, %d jumps."""

## How fast the server's clock runs beside the clients'.
var server_rate := 1.01
var loss := 0.0:
	set(share):
		loss = share
		for end: Object in [client, other] + server.seats:
			end.get("link").loss = share

var _server_debt := 0.0

@onready var client: Client = $Client
@onready var other: Client = $Other
@onready var server: Server = $Server
@onready var _caption: Label = $Caption


func _ready() -> void:
	for caller: Client in [client, other]:
		caller.link.call_port(server.add_seat().link.get_port())


func _process(delta: float) -> void:
	var walk := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	run_frame(delta, walk, Input.is_action_pressed("ui_accept"))
	var rates := [Engine.get_frames_per_second(), roundi(1.0 / SERVER_FRAME)]
	var counts := [client.confirmations, client.corrections, client.player.jumps]
	_caption.text = CAPTION % (rates + [client.link.delay * 1000.0, loss * 100.0] + counts)


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		loss = LOSS - loss
	elif event.is_action_pressed("ui_cancel"):
		server.player.add_impulse(Vector3.FORWARD * 10.0)


func run_frame(delta: float, walk: Vector2, jump: bool) -> void:
	client.run_frame(delta, walk, jump)
	var quarter := floorf(other.player.get_time())
	other.run_frame(delta, Vector2.UP.rotated(quarter * PI / 2.0) * 0.3, false)
	_server_debt += delta * server_rate
	while _server_debt >= SERVER_FRAME:
		_server_debt -= SERVER_FRAME
		server.run_frame(SERVER_FRAME)
