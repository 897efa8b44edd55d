// A small game with an engine of its own: a hero fights orcs in a cellar, and drinks when hurt.
//
//   cc cellar.c -o cellar && skirmish run cellar.toml --engine ./cellar
#include <skirmish_trace.h>
#include <stdlib.h>

enum { most_units = 9, width = 20, height = 10 };

struct Unit {
  char name[16];
  double x, y;
  long hp, damage, potions;
  int rest;  // Ticks until its next blow.
  const char* reason;
  struct Unit* target;
};

static char input[1 << 16];
static struct Unit units[most_units];  // The hero comes first.
static int unit_count;
static uint64_t dice;
static struct SkirmishTrace trace;

// A real game would use its JSON library.
static long setting(const char* quoted_key, long fallback) {
  const char* key = strstr(input, quoted_key);
  return key ? strtol(strchr(key, ':') + 1, NULL, 10) : fallback;
}

static long roll(long sides) {
  dice = dice * 6364136223846793005U + 1442695040888963407U;
  return (long)((dice >> 33U) % (uint64_t)sides);
}

static double gap(double a, double b) { return a > b ? a - b : b - a; }
static double distance(const struct Unit* a, const struct Unit* b) {
  return gap(a->x, b->x) + gap(a->y, b->y);
}
static double step(double from, double to) {
  if (gap(from, to) < 0.25) return 0;
  return to > from ? 0.25 : -0.25;
}

static struct Unit* nearest_enemy(const struct Unit* unit) {
  struct Unit* best = NULL;
  for (struct Unit* other = units; other < units + unit_count; ++other) {
    const int is_enemy = (other == units) != (unit == units) && other->hp > 0;
    if (is_enemy && (!best || distance(unit, other) < distance(unit, best))) best = other;
  }
  return best;
}

static void act(struct Unit* unit, long tick) {
  struct Unit* enemy = unit->target = nearest_enemy(unit);
  if (!enemy || --unit->rest > 0) return;
  if (unit->potions > 0 && unit->hp < setting("\"drink_below\"", 30)) {
    unit->reason = "drink";
    --unit->potions;
    unit->hp += 40;
    unit->rest = 20;
    skirmish_event(&trace, tick, unit->name, "heal", unit->name, 40);
  } else if (distance(unit, enemy) > 1.5) {
    unit->reason = "chase";
    unit->x += step(unit->x, enemy->x);
    unit->y += step(unit->y, enemy->y);
  } else {
    const long damage = 1 + roll(unit->damage);
    unit->reason = "strike";
    unit->rest = 10;
    enemy->hp -= damage;
    skirmish_event(&trace, tick, unit->name, "hit", enemy->name, (double)damage);
    if (enemy->hp <= 0) skirmish_event(&trace, tick, enemy->name, "death", unit->name, 0);
  }
}

static void tell(const struct Unit* unit, long tick) {
  skirmish_unit(&trace, tick, unit->name);
  skirmish_text(&trace, "faction", unit == units ? "party" : "horde");
  skirmish_pair(&trace, "position", unit->x, unit->y);
  skirmish_int(&trace, "hp", unit->hp);
  skirmish_text(&trace, "status", unit->hp > 0 ? "alive" : "dead");
  skirmish_text(&trace, "target", unit->target ? unit->target->name : NULL);
  skirmish_text(&trace, "reason", unit->reason);
  skirmish_under(&trace, "mind");
  skirmish_int(&trace, "potions", unit->potions);
}

static void place_units(void) {
  units[0] = (struct Unit){"hero", 3, 5, setting("\"hero_hp\"", 100), 20, 2, 0, NULL, NULL};
  for (unit_count = 1; unit_count <= setting("\"orcs\"", 3) && unit_count < most_units;
       ++unit_count) {
    struct Unit* orc = &units[unit_count];
    memset(orc, 0, sizeof *orc);
    snprintf(orc->name, sizeof orc->name, "orc#%d", unit_count);
    orc->x = (double)(width - 1 - roll(8));
    orc->y = (double)roll(height);
    orc->hp = setting("\"orc_hp\"", 50);
    orc->damage = 8;
  }
}

static int play(void) {
  const long seed = setting("\"seed\"", 1);
  dice = (uint64_t)seed * 0x9e3779b97f4a7c15U;
  trace = skirmish_begin(stdout, "cellar", seed, 50);
  skirmish_under(&trace, "map");
  skirmish_pair(&trace, "size", width, height);
  place_units();

  long tick = 0;
  for (; tick < setting("\"ticks\"", 1000) && units[0].hp > 0 && nearest_enemy(units); ++tick) {
    for (int i = 0; i < unit_count; ++i) {
      if (units[i].hp > 0) act(&units[i], tick);
    }
    for (int i = 0; i < unit_count; ++i) tell(&units[i], tick);
  }
  const char* if_alive = nearest_enemy(units) ? NULL : "party";
  skirmish_end(&trace, tick, units[0].hp <= 0 ? "horde" : if_alive);
  skirmish_under(&trace, "metrics");
  skirmish_int(&trace, "party.potions_left", units[0].potions);
  return skirmish_close(&trace);
}

// Each line is a request, and with --keep-alive there are many. Without any, it plays once.
int main(void) {
  int runs = 0;
  for (; fgets(input, sizeof input, stdin); ++runs) {
    if (play() != 0) return 1;
  }
  return runs > 0 ? 0 : play();
}
