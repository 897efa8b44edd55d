// Writes a trace for Skirmish from a game in C or C++. It is this one file, and needs no library.
// docs/traces.md is the guide.
//
//   struct SkirmishTrace trace = skirmish_begin(stdout, "duel", seed, 50);
//   skirmish_unit(&trace, tick, "orc");
//   skirmish_int(&trace, "hp", 30);
//   skirmish_event(&trace, tick, "orc", "hit", "hero", 8);
//   skirmish_end(&trace, ticks, "party");
//   return skirmish_close(&trace);
//
// `skirmish_begin`, `_unit`, `_event`, `_input` and `_end` each begin a line, and the other
// functions add to the latest line. Text is UTF-8.
#ifndef SKIRMISH_TRACE_H
#define SKIRMISH_TRACE_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct SkirmishTrace {
  FILE* out;
  int open_objects;
  int is_empty;  // Whether the innermost object is.
};

static inline void skirmish_put_text(FILE* out, const char* text) {
  if (!text) {
    fputs("null", out);
    return;
  }
  fputc('"', out);
  for (; *text; ++text) {
    const unsigned char byte = (unsigned char)*text;
    if (byte < ' ' || byte == '"' || byte == '\\') {
      fprintf(out, "\\u%04x", (unsigned)byte);
    } else {
      fputc(byte, out);
    }
  }
  fputc('"', out);
}

// Every digit that a double has, with a point in any locale. JSON has no NaN or infinity, so those
// become text. A whole number is followed by `if_whole`.
static inline void skirmish_put_digits(FILE* out, double number, const char* if_whole) {
  char digits[40];
  char* comma;
  snprintf(digits, sizeof digits, "%.17g", number);
  comma = strchr(digits, ',');
  if (comma) *comma = '.';
  if (strpbrk(digits, "nN")) {
    const char* unless_positive = number < 0 ? "-inf" : "nan";
    skirmish_put_text(out, number > 0 ? "inf" : unless_positive);
  } else {
    fprintf(out, "%s%s", digits, strpbrk(digits, ".e") ? "" : if_whole);
  }
}

// The point marks it as a decimal, to which a tolerance applies.
static inline void skirmish_put_number(FILE* out, double number) {
  skirmish_put_digits(out, number, ".0");
}

/// Adds a key, after which you write its value to `trace->out` as JSON.
static inline void skirmish_key(struct SkirmishTrace* trace, const char* key) {
  if (!trace->is_empty) fputc(',', trace->out);
  trace->is_empty = 0;
  skirmish_put_text(trace->out, key);
  fputc(':', trace->out);
}

static inline void skirmish_int(struct SkirmishTrace* trace, const char* key, int64_t number) {
  skirmish_key(trace, key);
  fprintf(trace->out, "%lld", (long long)number);
}

static inline void skirmish_number(struct SkirmishTrace* trace, const char* key, double number) {
  skirmish_key(trace, key);
  skirmish_put_number(trace->out, number);
}

/// A null pointer empties the field.
static inline void skirmish_text(struct SkirmishTrace* trace, const char* key, const char* text) {
  skirmish_key(trace, key);
  skirmish_put_text(trace->out, text);
}

static inline void skirmish_flag(struct SkirmishTrace* trace, const char* key, int flag) {
  skirmish_key(trace, key);
  fputs(flag ? "true" : "false", trace->out);
}

static inline void skirmish_numbers(struct SkirmishTrace* trace, const char* key,
                                    const double* numbers, int count) {
  int i;
  skirmish_key(trace, key);
  fputc('[', trace->out);
  for (i = 0; i < count; ++i) {
    if (i > 0) fputc(',', trace->out);
    skirmish_put_number(trace->out, numbers[i]);
  }
  fputc(']', trace->out);
}

/// Such as a "position".
static inline void skirmish_pair(struct SkirmishTrace* trace, const char* key, double x, double y) {
  const double both[] = {x, y};
  skirmish_numbers(trace, key, both, 2);
}

/// The rest of the line goes under this key: "map" in the header, "mind" for a unit, or "metrics"
/// in the end.
static inline void skirmish_under(struct SkirmishTrace* trace, const char* key) {
  skirmish_key(trace, key);
  fputc('{', trace->out);
  ++trace->open_objects;
  trace->is_empty = 1;
}

static inline void skirmish_end_line(struct SkirmishTrace* trace) {
  for (; trace->open_objects > 0; --trace->open_objects)
    fputs(trace->open_objects > 1 ? "}" : "}\n", trace->out);
}

static inline void skirmish_begin_line(struct SkirmishTrace* trace) {
  skirmish_end_line(trace);
  fputc('{', trace->out);
  trace->open_objects = trace->is_empty = 1;
}

/// Begins the header.
static inline struct SkirmishTrace skirmish_begin(FILE* out, const char* scenario, int64_t seed,
                                                  double tick_ms) {
  struct SkirmishTrace trace = {out, 0, 0};
  skirmish_begin_line(&trace);
  skirmish_text(&trace, "scenario", scenario);
  skirmish_int(&trace, "seed", seed);
  skirmish_number(&trace, "tick_ms", tick_ms);
  return trace;
}

/// Begins a line of a unit's fields. It does no harm to repeat those that have not changed.
static inline void skirmish_unit(struct SkirmishTrace* trace, int64_t tick, const char* unit) {
  skirmish_begin_line(trace);
  skirmish_int(trace, "tick", tick);
  skirmish_text(trace, "unit", unit);
}

/// The target may be a null pointer. A "detail" and a "reason" may follow.
static inline void skirmish_event(struct SkirmishTrace* trace, int64_t tick, const char* unit,
                                  const char* event, const char* target, double value) {
  skirmish_unit(trace, tick, unit);
  skirmish_text(trace, "event", event);
  skirmish_text(trace, "target", target);
  skirmish_key(trace, "value");
  skirmish_put_digits(trace->out, value, "");
}

/// Begins a line of a player's input, to which you add what was pressed.
static inline void skirmish_input(struct SkirmishTrace* trace, int64_t tick) {
  skirmish_begin_line(trace);
  skirmish_int(trace, "tick", tick);
  skirmish_under(trace, "input");
}

/// Begins the last line, with the count of ticks. The winner is a faction, or a null pointer.
/// Without a winner, an "ending" of "draw" or "timeout" may follow.
static inline void skirmish_end(struct SkirmishTrace* trace, int64_t ticks, const char* winner) {
  skirmish_begin_line(trace);
  skirmish_int(trace, "end", ticks);
  skirmish_text(trace, "winner", winner);
}

/// Completes the trace, and leaves the file open. Returns 0 if every write succeeded.
static inline int skirmish_close(struct SkirmishTrace* trace) {
  skirmish_end_line(trace);
  return fflush(trace->out) != 0 || ferror(trace->out);
}

#endif
