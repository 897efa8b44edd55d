# The hero, or an orc.
extends Node2D

const REACH = 40
const SIGHT = 200
const FLEE_BELOW = 10
const REST_TICKS = 45

var faction: String
var hp: int
var status: String = "alive"
var target = null
var reason: String = "wait"
var heading: Vector2 = Vector2.ZERO
var rest: int = 0


func _draw() -> void:
	draw_circle(Vector2.ZERO, 14, Color(0.3, 0.6, 1) if faction == "party" else Color(0.9, 0.3, 0.2))


func walk(bounds: Vector2) -> void:
	var next = position + heading * 2
	if Rect2(Vector2.ZERO, bounds).has_point(next):
		position = next


func strike(victim, damage: int) -> void:
	victim.hp -= damage
	Skirmish.event(self, "hit", victim, damage)
	if victim.hp <= 0:
		victim.status = "dead"
		victim.hide()
		Skirmish.event(victim, "death", self)


func strike_any(enemies: Array) -> void:
	for enemy in enemies:
		if enemy.hp > 0 and position.distance_to(enemy.position) <= REACH:
			strike(enemy, 12)
			return


func hunt(enemy) -> void:
	var gap = position.distance_to(enemy.position)
	rest -= 1
	target = enemy if gap <= SIGHT else null
	if target == null:
		reason = "wait"
	elif hp < FLEE_BELOW:
		reason = "flee"
		position -= position.direction_to(enemy.position)
	elif gap > REACH:
		reason = "chase"
		position += position.direction_to(enemy.position) * 1.5
	elif rest <= 0:
		reason = "strike"
		rest = REST_TICKS
		strike(enemy, 1 + randi() % 6)
