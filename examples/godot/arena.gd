# A small game: the arrow keys steer a hero through an arena of orcs, and the space bar strikes.
extends Node2D

const Fighter = preload("res://fighter.gd")
const SIZE = Vector2(1024, 600)
const HEADINGS = {
	"ui_left": Vector2.LEFT, "ui_right": Vector2.RIGHT, "ui_up": Vector2.UP, "ui_down": Vector2.DOWN
}

var hero
var orcs: Array = []


func _ready() -> void:
	var game = Skirmish.begin("arena", {"orcs": 3, "orc_hp": 40, "hero_hp": 300})
	hero = add_fighter("hero", "party", SIZE / 2, int(game.hero_hp))
	for number in range(1, int(game.orcs) + 1):
		var place = Vector2(randf(), randf()) * SIZE
		orcs.append(add_fighter("orc%d" % number, "horde", place, int(game.orc_hp)))


func add_fighter(called: String, faction: String, place: Vector2, hp: int) -> Node2D:
	var fighter = Fighter.new()
	fighter.name = called
	fighter.faction = faction
	fighter.position = place
	fighter.hp = hp
	add_child(fighter)
	Skirmish.watch(fighter, ["faction", "position", "hp", "status", "target", "reason"])
	return fighter


func keys_pressed() -> Array:
	var pressed = []
	for action in HEADINGS.keys() + ["ui_select"]:
		if Input.is_action_just_pressed(action):
			pressed.append(action)
	return pressed


func _physics_process(_delta: float) -> void:
	for press in Skirmish.inputs(keys_pressed()):
		if HEADINGS.has(press):
			hero.heading = HEADINGS[press]
		else:
			hero.strike_any(orcs)
	hero.walk(SIZE)
	var orcs_left = 0
	for orc in orcs:
		if orc.hp > 0:
			orc.hunt(hero)
			orcs_left += 1
	if hero.hp <= 0 or orcs_left == 0:
		Skirmish.end("horde" if orcs_left > 0 else "party")
		get_tree().paused = true
