---@meta
-- Definitions for editors that use the Lua language server. Keep this file beside your scripts, and put
-- `---@type Script` above each script's table, and `---@type Tree` above `require("skirmish.tree")`.

---@class Script
---@field think? fun(me: Me, memory: table, params: table)
---@field params? table<string, any> Defaults for the keys of a type's `ai`
---@field memory? table<string, any> All that one unit remembers, as it starts
---@field reasons? string[]
---@field ai_states? string[]
---@field messages? string[]
---@field meters? table<string, "sum"|"mean">

---@class Node
---@field name string

---@alias Milliseconds number|string A number, or the name of one of the script's params
---@alias Test fun(me: Me, memory: table, params: table): any, string? Whether it holds, and if not, why
---@alias Act fun(me: Me, memory: table, params: table, elapsed_ms: integer): boolean|"running"|nil, string?

---@class Tree
---@field running "running" What an action returns to go on in the next thought
---@field condition fun(name: string, test: Test): Node
---@field action fun(name: string, act: Act): Node
---@field wait fun(name: string, ms: Milliseconds): Node
---@field selector fun(name: string, children: Node[]): Node Takes the first child that does not fail
---@field sequence fun(name: string, children: Node[]): Node Runs its children in order, until one fails
---@field parallel fun(name: string, children: Node[]): Node Runs its children together, until one fails
---@field guard fun(name: string, test: Test, child: Node): Node Runs its child while the test holds
---@field cooldown fun(name: string, ms: Milliseconds, child: Node): Node Fails for a while after a success
---@field invert fun(name: string, child: Node): Node
---@field optional fun(name: string, child: Node): Node Succeeds even if its child fails
---@field build fun(root: Node, key?: string): fun(me: Me, memory: table, params: table): boolean|"running"

---@class Skill
---@field kind string
---@field range integer
---@field radius integer
---@field cost integer
---@field cooldown_ms integer
---@field cast_ms integer
---@field channel_ms integer
---@field hits integer
---@field knockback integer

---@class Attack
---@field by Unit
---@field damage integer

---@class Message
---@field from Unit
---@field word string
---@field about Unit?
---@field number integer

---@class Projectile
---@field owner Unit
---@field skill string
---@field aimed_at Unit?
---@field x integer
---@field y integer
---@field to_x integer
---@field to_y integer

---@class Ground
---@field owner Unit
---@field skill string
---@field x integer
---@field y integer
---@field ms_left integer
---@field harmful boolean

---@class Unit
---@field name string
---@field type string
---@field faction string
---@field x integer Its tile
---@field y integer
---@field alive boolean
---@field life integer In whole percent
---@field hp integer
---@field max_hp integer
---@field mana integer
---@field max_mana integer
---@field target Unit? Its living target
---@field owner Unit? Its summoner
---@field ai_state string?
---@field walking boolean
---@field shield integer
---@field max_shield integer
---@field absorb_left integer How much more damage its states will absorb
---@field reflect_percent integer
---@field stunned boolean
---@field afraid boolean
---@field silenced boolean
---@field asleep boolean Stunned or afraid, by a state that damage would break
---@field channelling boolean
---@field casting string? The skill that it is casting
---@field cast_ms_left integer
---@field now_ms integer The time since the run began
local Unit = {}

---Whether it has a buff or debuff.
---@param state string
---@return boolean
function Unit:has_state(state) end

---Its stacks of a buff or debuff.
---@param state string
---@return integer
function Unit:stacks(state) end

---Whether the skill could do nothing to it.
---@param skill string
---@return boolean
function Unit:is_immune(skill) end

---Whether its type has the tag.
---@param tag string
---@return boolean
function Unit:has_tag(tag) end

---What each hit of the skill gains from this unit's tags.
---@param skill string
---@return integer
function Unit:bonus_damage(skill) end

---The unit that thinks.
---@class Me: Unit
local Me = {}

---Whether it has the mana, and the cooldown is over.
---@param skill string
---@return boolean
function Me:is_ready(skill) end

---The rest of the cooldown.
---@param skill string
---@return integer
function Me:ms_until_ready(skill) end

---The figures of any of the scenario's skills.
---@param skill string
---@return Skill
function Me:skill(skill) end

---Who attacked it since it last thought.
---@return Attack[]
function Me:attackers() end

---What it was told since it last thought.
---@return Message[]
function Me:messages() end

---Whether its faction attacks that one.
---@param unit Unit|false|nil
---@return boolean
function Me:is_enemy(unit) end

---Whether the two come from one spawn.
---@param unit Unit|false|nil
---@return boolean
function Me:is_of_my_spawn(unit) end

---In whole tiles.
---@param unit_or_x Unit|number
---@param y? number
---@return integer
function Me:distance_to(unit_or_x, y) end

---Whether the unit is alive, with no wall between the two.
---@param unit Unit|false|nil
---@return boolean
function Me:sees(unit) end

---Whether it sees the unit, within the skill's range.
---@param skill string
---@param unit Unit|false|nil
---@return boolean
function Me:in_range(skill, unit) end

---Whether the tile is free, and not walled off.
---@param x number
---@param y number
---@return boolean
function Me:can_walk_to(x, y) end

---The living ones in range and in sight, the nearest first.
---@param range number
---@return Unit[]
function Me:enemies(range) end

---The living ones in range and in sight, the nearest first.
---@param range number
---@return Unit[]
function Me:friends(range) end

---Whom the skill would affect if it were aimed there.
---@param skill string
---@param x number
---@param y number
---@return Unit[]
function Me:affected_by(skill, x, y) end

---Others' hostile projectiles, the nearest first.
---@param range number
---@return Projectile[]
function Me:projectiles(range) end

---The ground effects of any side.
---@param range number
---@return Ground[]
function Me:grounds(range) end

---Whether a ground effect would harm it there.
---@param x number
---@param y number
---@return boolean
function Me:is_hazard(x, y) end

---A number from 0 to sides - 1.
---@param purpose string
---@param sides integer
---@return integer
function Me:roll(purpose, sides) end

---True with that chance.
---@param purpose string
---@param percent number
---@return boolean
function Me:roll_percent(purpose, percent) end

---The unit whose terms add up to most.
---@param units Unit[]
---@param rate fun(unit: Unit): (integer|table<string, integer>)
---@return Unit?
function Me:best_of(units, rate) end

---Names the decision.
---@param reason string
function Me:because(reason) end

---Enters an AI state.
---@param state string
function Me:set_ai_state(state) end

---Takes a target, or drops it.
---@param unit Unit|false|nil
function Me:set_target(unit) end

---Uses its first ready attack on the unit, or closes in.
---@param unit Unit|false|nil
function Me:attack(unit) end

---Uses the skill, if it is ready and in range.
---@param skill string
---@param unit Unit|false|nil
---@return boolean
function Me:use(skill, unit) end

---Uses the skill on the ground.
---@param skill string
---@param x number
---@param y number
---@return boolean
function Me:use_at(skill, x, y) end

---Breaks off its own cast.
function Me:stop_casting() end

---Walks out of a hazard, if it stands in one.
---@return boolean
function Me:step_out() end

---Walks there, and keeps its target.
---@param x number
---@param y number
function Me:move_to(x, y) end

---Walks until it is within range, by default 1.
---@param unit Unit|false|nil
---@param range? number
function Me:follow(unit, range) end

---Runs up to `range` tiles away, by default 8. False if it is cornered.
---@param unit Unit|false|nil
---@param range? number
---@return boolean
function Me:flee_from(unit, range) end

---Stops, and keeps its target.
function Me:halt() end

---Walks there, and drops its target.
---@param x number
---@param y number
function Me:walk_to(x, y) end

---Stops, and drops its target.
function Me:stand() end

---Sends a message.
---@param hearer Unit
---@param word string
---@param about? Unit
---@param number? integer
---@return boolean
function Me:tell(hearer, word, about, number) end

---Tells each friend in range, and gives how many will hear it.
---@param range number
---@param word string
---@param about? Unit
---@param number? integer
---@return integer
function Me:tell_friends(range, word, about, number) end

---Replaces period_ms for once.
---@param ms number
function Me:think_again_in(ms) end

---Counts toward a meter.
---@param meter string
---@param amount? number
function Me:measure(meter, amount) end
