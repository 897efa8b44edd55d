# Connects a Godot game to Skirmish. It is this one file. docs/traces.md is the guide.
#
# Add it as an autoload called Skirmish. A tick is a physics frame.
#
#   func _ready():
#       var game = Skirmish.begin("arena", {"orc_hp": 30})
#       Skirmish.watch($Orc, ["faction", "position", "hp", "target"])
#
#   func _physics_process(_delta):
#       for press in Skirmish.inputs(keys_pressed()):
#           ...
#
# If Skirmish has started the game, each request is a run, and the scene is loaded again for the
# next. Otherwise the run is recorded if the environment variable SKIRMISH_RECORD names a file.
extends Node

# Each version of Godot refuses to compile the other's names.
const GODOT_3 = """extends Reference
func open(path, mode):
	var file = File.new()
	return file if file.open(path, mode) == OK else null
func exists(path): return File.new().file_exists(path)
func remove(path): return Directory.new().remove(path)
func make_folder(path): return Directory.new().make_dir_recursive(path)
func parse(text): return JSON.parse(text).result
func ticks_per_second(): return Engine.iterations_per_second
"""
const GODOT_4 = """extends RefCounted
func open(path, mode): return FileAccess.open(path, mode)
func exists(path): return FileAccess.file_exists(path)
func remove(path): return DirAccess.remove_absolute(path)
func make_folder(path): return DirAccess.make_dir_recursive_absolute(path)
func parse(text): return JSON.parse_string(text)
func ticks_per_second(): return Engine.physics_ticks_per_second
"""
const READ = 1
const WRITE = 2

# For the game's own RandomNumberGenerator. `begin` has seeded randi() and randf() with it.
var run_seed: int = 0
var tick: int = 0
# The game may keep numbers here, under names like "party.gold". The run ends with them.
var metrics: Dictionary = {}

var _godot
var _mailbox: String = OS.get_environment("SKIRMISH_REQUEST")
var _request: Dictionary = {}
var _given: Dictionary = {}  # The request's inputs, by tick.
var _asked_at: int = -1
var _watched: Array = []
var _is_ending: bool = false
var _last_line: Dictionary = {}  # As of the last whole tick.
var _file = null
var _lines: String = ""  # This tick's. If the player quits in the middle of it, they are left out.


func _init() -> void:
	var source = GDScript.new()
	source.source_code = GODOT_3 if Engine.get_version_info().major == 3 else GODOT_4
	source.reload()
	_godot = source.new()
	# It comes after the game's nodes in each frame, and can end a run while the game is paused.
	set("process_priority", 1 << 30)
	set("process_physics_priority", 1 << 30)
	set("pause_mode", 2)
	set("process_mode", 3)
	if _mailbox != "":
		_take_request()


# Begins a run, and returns its settings: the defaults in `game`, with Skirmish's changes. Their
# numbers are floats. `header` has more for the trace's header, such as {"up": "y"}.
func begin(scenario: String, game: Dictionary = {}, header: Dictionary = {}) -> Dictionary:
	if _file != null and _mailbox != "":
		_fail("a run has begun already; call Skirmish.end() before the scene is loaded again")
	_close()
	var settings = _godot.parse(_json(game))
	for key in _request.get("game", {}):
		if game.size() > 0 and not settings.has(key):
			_fail("the game has no setting \"%s\", only %s" % [key, str(settings.keys())])
			return settings
		settings[key] = _request.game[key]
	if _mailbox == "":
		randomize()
		run_seed = randi() & 0x7fffffff
		_open(_free_name(OS.get_environment("SKIRMISH_RECORD")))
	else:
		run_seed = int(_request.get("seed_text", _request.get("seed", 0)))
		_open(_request.get("trace", ""))
	seed(run_seed)
	tick = 0
	_asked_at = -1
	_watched = []
	_is_ending = false
	_last_line = {"end": 0}
	metrics = {}
	var line = {"scenario": scenario, "tick_ms": 1000.0 / _godot.ticks_per_second(), "game": settings}
	for key in header:
		line[key] = header[key]
	if not _request.has("seed_text"):
		line["seed"] = run_seed
	_write(line)
	_store()
	return settings


# Returns this tick's inputs: Skirmish's if it runs the game, and else the live ones. Either way
# they come as JSON has them, so a number is a float, and a vector is an array.
func inputs(live: Array) -> Array:
	if _asked_at == tick and _file != null:
		_fail("call Skirmish.inputs() once in each physics frame, for all players")
	_asked_at = tick
	if _mailbox != "":
		return _given.get(tick, [])
	for one in live:
		_write({"tick": tick, "input": one})
	return _godot.parse(_json(live))


# Writes these properties of a node at the end of each tick, until it leaves the tree. The unit has
# the node's name, so give each node one that is the same in every run.
func watch(node: Node, properties: Array) -> void:
	for property in properties:
		if not (property in node):
			_fail("%s has no property \"%s\"" % [node.name, property])
	_watched.append({"node": weakref(node), "name": str(node.name), "properties": properties})


# Writes a unit's fields. The unit is a node or a name, here and in `event`.
func unit(who, fields: Dictionary) -> void:
	var line = {"tick": tick, "unit": who}
	for key in fields:
		line[key] = fields[key]
	_write(line)


# Writes an event, such as a "hit", a "heal" or a "death".
func event(who, kind: String, target = null, value = 0, detail = null) -> void:
	unit(who, {"event": kind, "target": target, "value": value, "detail": detail})


# Ends the run after this tick. The winner is a faction.
func end(winner = null) -> void:
	if not _is_ending:
		_is_ending = true
		_last_line["winner"] = winner


func _physics_process(_delta: float) -> void:
	if _file == null or (get_tree().paused and not _is_ending):
		return
	_write_watched()
	_store()
	tick += 1
	_last_line["end"] = tick
	_last_line["metrics"] = metrics.duplicate()
	if not _is_ending and tick < _request.get("ticks", INF):
		return
	_close()
	if _mailbox == "":
		return
	if _request.get("keep_alive", false) and _take_request():
		get_tree().paused = false
		var _error = get_tree().reload_current_scene()
	else:
		get_tree().quit()


func _exit_tree() -> void:
	_close()


func _write_watched() -> void:
	var still_there = []
	for watched in _watched:
		var node = watched.node.get_ref()
		if node == null or not node.is_inside_tree():
			unit(watched.name, {"status": "gone"})
			continue
		var fields = {}
		for property in watched.properties:
			fields[property] = node.get(property)
		unit(watched.name, fields)
		still_there.append(watched)
	_watched = still_there


# Godot 3 can't read a pipe, so this waits for the request in its file. An empty one means no more.
func _take_request() -> bool:
	var file = _godot.open(_mailbox, READ)
	while file == null:
		OS.delay_msec(1)
		file = _godot.open(_mailbox, READ)
	var text = file.get_as_text()
	file.close()
	if text == "":
		return false
	_request = _godot.parse(text)
	if _request.get("keep_alive", false):
		_godot.remove(_mailbox)
	_given = {}
	for line in _request.get("inputs", []):
		_given[int(line.tick)] = _given.get(int(line.tick), []) + [line.input]
	return true


# Never replaces a recording: after play.jsonl comes play-2.jsonl.
func _free_name(first: String) -> String:
	if first.get_base_dir() != "":
		_godot.make_folder(first.get_base_dir())
	var path = first
	var number = 1
	while first != "" and _godot.exists(path):
		number += 1
		path = "%s-%d.%s" % [first.get_basename(), number, first.get_extension()]
	return path


func _open(path: String) -> void:
	_file = _godot.open(path, WRITE) if path != "" else null
	if _file == null and path != "":
		_fail("cannot write " + path)


func _write(line: Dictionary) -> void:
	if _file != null:
		_lines += _json(line) + "\n"


func _store() -> void:
	if _file != null:
		_file.store_string(_lines)
		if _file.has_method("flush"):
			_file.flush()
	_lines = ""


func _close() -> void:
	if _file == null:
		return
	_lines = _json(_last_line) + "\n"
	_store()
	_file.close()
	_file = null


func _fail(message: String) -> void:
	printerr("Skirmish: ", message)
	_file = null
	_request = {}
	get_tree().quit(1)


# Godot's own JSON rounds floats, drops the point of whole ones, and makes text of vectors.
func _json(value) -> String:
	if typeof(value) == TYPE_OBJECT:
		value = str(value.name) if is_instance_valid(value) and value is Node else null
	if value == null:
		return "null"
	if value is bool:
		return "true" if value else "false"
	if value is int:
		return str(value)
	if value is float and not is_nan(value) and not is_inf(value):
		var digits = ("%.16f" % value).rstrip("0")
		return digits + "0" if digits.ends_with(".") else digits
	if value is Vector2:
		return _json([value.x, value.y])
	if value is Vector3:
		return _json([value.x, value.y, value.z])
	var parts = ""
	if value is Array:
		for item in value:
			parts += "," + _json(item)
		return "[" + parts.trim_prefix(",") + "]"
	if value is Dictionary:
		for key in value:
			parts += "," + _json(key if key is Node else str(key)) + ":" + _json(value[key])
		return "{" + parts.trim_prefix(",") + "}"
	return "\"" + str(value).json_escape() + "\""
