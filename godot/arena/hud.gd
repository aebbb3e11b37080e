extends Control
## The crosshair, the gauges, the moves, the clock, the frame rate and the controls.

const Controls := preload("res://arena/controls.gd")
const Player := preload("res://arena/player.gd")
const Race := preload("res://arena/race.gd")

const PANEL := Color(0.04, 0.06, 0.12, 0.62)
const DIM := Color(0.75, 0.8, 0.9)
const DASH := Color(0.35, 0.85, 1.0)
const GRENADE := Color(1.0, 0.6, 0.2)
const MARGIN := 16.0
const LINE := 17.0
const HIT_MARK_MSEC := 120
const MOVE_NAME_MSEC := 500

var shows_help := true

var _player: Player
var _stalling := false
var _hit_until := 0
## When the name of each move that was seen goes off the screen.
var _moves_until: Dictionary = {}

@onready var _race: Race = $"../Race"


func show_state(player: Player, stalling: bool) -> void:
	_player = player
	_stalling = stalling
	for move in player.exact.get_active_moves():
		mark_move(move)
	queue_redraw()


func mark_hit() -> void:
	_hit_until = Time.get_ticks_msec() + HIT_MARK_MSEC


func mark_move(move: StringName) -> void:
	_moves_until[move] = Time.get_ticks_msec() + MOVE_NAME_MSEC


func _draw() -> void:
	if _player != null:
		_draw_crosshair(size / 2.0)
		_draw_gauges(Vector2(size.x / 2.0, size.y - MARGIN))
		_draw_status(Vector2(MARGIN, MARGIN))
		_draw_clock(Vector2(size.x / 2.0, MARGIN))
		if shows_help and not _race.is_running():
			_draw_help(Vector2(MARGIN, size.y - MARGIN))


func _draw_crosshair(center: Vector2) -> void:
	for way: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		draw_line(center + way * 4.0, center + way * 13.0, PANEL, 4.0)
		draw_line(center + way * 5.0, center + way * 12.0, Color.WHITE, 2.0)
		if Time.get_ticks_msec() < _hit_until:
			var slant := way.rotated(PI / 4.0)
			draw_line(center + slant * 12.0, center + slant * 22.0, Color.RED, 3.0)


func _draw_gauges(bottom: Vector2) -> void:
	draw_rect(Rect2(bottom + Vector2(-220, -64), Vector2(440, 64)), PANEL)
	var speed := "%.1f m/s" % _player.get_velocity().length()
	_centered(bottom + Vector2(0, -22), speed, Color.WHITE, 28)
	var moves: Array[String] = []
	for move: String in _moves_until:
		if Time.get_ticks_msec() < _moves_until[move]:
			moves.append(move.replace("_", " "))
	_centered(bottom + Vector2(0, -76), ", ".join(moves), Color.WHITE, 24)
	_draw_bar(bottom + Vector2(-204, -28), "Boost", _player.get_dash_progress(), DASH)
	var grenade := _player.arsenal.get_grenade_progress()
	_draw_bar(bottom + Vector2(84, -28), "Grenade", grenade, GRENADE)


func _draw_bar(corner: Vector2, title: String, progress: float, color: Color) -> void:
	_text(corner + Vector2(0, -8), title, Color.WHITE)
	draw_rect(Rect2(corner, Vector2(120, 12)), Color(1, 1, 1, 0.2))
	var fill := color if progress == 1.0 else color.darkened(0.3)
	draw_rect(Rect2(corner, Vector2(120 * progress, 12)), fill)


func _draw_status(corner: Vector2) -> void:
	draw_rect(Rect2(corner, Vector2(356, 58)), PANEL)
	if _player.is_exact():
		_text(corner + Vector2(12, 25), "anyhz controller, %s feel" % _player.feel, DASH, 18)
	else:
		_text(corner + Vector2(12, 25), "Ordinary per-frame controller", GRENADE, 18)
	var cap := "cap %d" % Engine.max_fps if Engine.max_fps > 0 else "no cap"
	var stalls := "stalls on" if _stalling else "stalls off"
	var rate := "%d fps, %s, %s" % [Engine.get_frames_per_second(), cap, stalls]
	_text(corner + Vector2(12, 47), rate, DIM)


func _draw_clock(top: Vector2) -> void:
	if _race.seconds() > 0.0:
		draw_rect(Rect2(top + Vector2.LEFT * 80.0, Vector2(160, 58)), PANEL)
		_centered(top + Vector2(0, 30), "%.3f" % _race.seconds(), Color.WHITE, 26)
		if _player.feel in _race.best:
			_centered(top + Vector2(0, 50), "best %.3f" % _race.best[_player.feel], DIM, 14)


func _draw_help(bottom: Vector2) -> void:
	var height := LINE * Controls.HELP.size() + 14.0
	draw_rect(Rect2(bottom + Vector2.UP * height, Vector2(356, height)), PANEL)
	var place := bottom + Vector2(12, LINE + 2.0 - height)
	for row in Controls.HELP:
		_text(place, row[0], DIM)
		_text(place + Vector2(140, 0), row[1], Color.WHITE)
		_text(place + Vector2(252, 0), row[2], DIM)
		place.y += LINE


func _centered(place: Vector2, text: String, color: Color, font_size: int) -> void:
	var font := ThemeDB.fallback_font
	var left := place + Vector2.LEFT * 220.0
	draw_string_outline(font, left, text, HORIZONTAL_ALIGNMENT_CENTER, 440, font_size, 6, PANEL)
	draw_string(font, left, text, HORIZONTAL_ALIGNMENT_CENTER, 440, font_size, color)


func _text(place: Vector2, text: String, color: Color, font_size: int = 14) -> void:
	draw_string(ThemeDB.fallback_font, place, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, color)
