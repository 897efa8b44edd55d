// Connects a game in C#, such as one in Unity, to Skirmish. It is this one file. docs/traces.md is
// the guide.
//
//   for (bool goesOn = true; goesOn;) {
//     var run = new Skirmish.Run("duel", 50, new Skirmish.Table { { "orc_hp", 30 } });
//     var world = new World(run.Seed, run.Number("orc_hp"));
//     while (world.Winner == null && run.NextTick()) {
//       world.Step(run.Inputs(KeysPressed()));
//       run.Unit("orc", new Skirmish.Table { { "faction", "horde" }, { "hp", world.Orc.Hp } });
//     }
//     goesOn = run.End(world.Winner);
//   }
//
// If Skirmish has started the game, each request is a run. Otherwise the run is recorded if the
// environment variable SKIRMISH_RECORD names a file.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;
using System.Threading;
using System.Xml;

namespace Skirmish {

  // A JSON object. A value that has been read is null, a bool, a long, a double, a string, a
  // List<object> or a Table.
  public sealed class Table : Dictionary<string, object> {
    public object Get(string key) => ContainsKey(key) ? this[key] : null;
  }

  // One run. Take all randomness from Seed, and the game's settings from Game.
  public sealed class Run {
    static readonly string mailbox = Environment.GetEnvironmentVariable("SKIRMISH_REQUEST");
    static Table nextRequest = IsStartedBySkirmish ? TakeRequest() : new Table();

    readonly Table request;
    readonly ILookup<long, object> given;
    StreamWriter trace;
    long askedAt = -1;

    public static bool IsStartedBySkirmish => mailbox != null;
    public long Seed { get; }
    public Table Game { get; }
    public long Tick { get; private set; } = -1;

    // `game` has the default settings, and `header` more for the trace's header, such as "up".
    public Run(string scenario, double tickMs, Table game = null, Table header = null) {
      request = nextRequest;
      if (request == null)
        throw new InvalidOperationException("Skirmish has asked for no other run");
      if (IsStartedBySkirmish)
        nextRequest = null;
      Seed = (long?)request.Get("seed") ?? new Random().Next();
      Game = (Table)Json.AsReadBack(game ?? new Table());
      foreach (var setting in (Table)request.Get("game") ?? new Table()) {
        if (game != null && !game.ContainsKey(setting.Key))
          throw new ArgumentException($"the game has no setting \"{setting.Key}\"");
        Game[setting.Key] = setting.Value;
      }
      var lines = (List<object>)request.Get("inputs") ?? new List<object>();
      given =
          lines.Cast<Table>().ToLookup(one => Convert.ToInt64(one["tick"]), one => one["input"]);
      string path = (string)request.Get("trace") ?? NewRecording();
      if (path != null)
        trace = new StreamWriter(path);
      var line = new Table { { "scenario", scenario }, { "seed", Seed }, { "tick_ms", tickMs } };
      line["game"] = Game;
      Write(line, header);
    }

    public double Number(string setting) => Convert.ToDouble(Game[setting]);

    // Begins a tick. Returns false if the run has had all its ticks.
    public bool NextTick() {
      trace?.Flush();  // A crash then loses only its own tick.
      if (Tick + 1 == (long?)request.Get("ticks"))
        return false;
      ++Tick;
      return true;
    }

    // Returns this tick's inputs: Skirmish's if it runs the game, and else the live ones.
    public List<object> Inputs(IEnumerable live) {
      if (askedAt == Tick)
        throw new InvalidOperationException(
            "call Inputs once after each NextTick, for all players");
      askedAt = Tick;
      if (IsStartedBySkirmish)
        return given[Tick].ToList();
      var inputs = (List<object>)Json.AsReadBack(live);
      foreach (object one in inputs) Write(new Table { { "tick", Tick }, { "input", one } });
      return inputs;
    }

    // Writes a unit's fields. A position is an array, such as new[] { p.x, p.y, p.z }.
    public void Unit(string unit, Table fields) {
      Write(new Table { { "tick", Math.Max(Tick, 0) }, { "unit", unit } }, fields);
    }

    // Writes an event, such as a "hit", a "heal" or a "death". The value is a number.
    public void Event(string unit, string kind, string target = null, object value = null,
                      string detail = null) {
      var line = new Table { { "event", kind }, { "target", target }, { "value", value } };
      line["detail"] = detail;
      Unit(unit, line);
    }

    // Ends the run. The winner is a faction, and a metric has a name like "party.gold".
    // Returns true if Skirmish asks for another run. If not, a game that Skirmish started must
    // quit.
    public bool End(string winner = null, Table metrics = null) {
      Write(new Table { { "end", Tick + 1 }, { "winner", winner }, { "metrics", metrics } });
      trace?.Dispose();
      trace = null;
      if (!request.ContainsKey("keep_alive"))
        return false;
      nextRequest = nextRequest ?? TakeRequest();
      return nextRequest != null;
    }

    void Write(Table line, Table more = null) {
      if (trace == null)
        return;
      foreach (var entry in more ?? new Table()) line[entry.Key] = entry.Value;
      trace.Write(Json.Print(line) + "\n");
    }

    // A game with a window may have no standard input, so this waits for the request in its file.
    // An empty one means no more.
    static Table TakeRequest() {
      while (!File.Exists(mailbox)) Thread.Sleep(1);
      string text = File.ReadAllText(mailbox);
      if (text == "")
        return null;
      var request = (Table)Json.Parse(text);
      if (request.ContainsKey("keep_alive"))
        File.Delete(mailbox);
      return request;
    }

    // Never replaces a recording: after play.jsonl comes play-2.jsonl.
    static string NewRecording() {
      string first = Environment.GetEnvironmentVariable("SKIRMISH_RECORD");
      if (string.IsNullOrEmpty(first))
        return null;
      Directory.CreateDirectory(Path.GetDirectoryName(Path.GetFullPath(first)));
      string path = first;
      for (int number = 2; File.Exists(path); ++number)
        path = $"{Path.ChangeExtension(first, null)}-{number}{Path.GetExtension(first)}";
      return path;
    }
  }

  // Unity has no System.Text.Json, so this uses only what Unity, Mono and .NET all have.
  static class Json {
    static readonly CultureInfo plain = CultureInfo.InvariantCulture;

    // The game must see the same values while it is recorded as when it is played again.
    public static object AsReadBack(object value) => Parse(Print(value));

    public static object Parse(string text) {
      var document = new XmlDocument { PreserveWhitespace = true };
      document.Load(JsonReaderWriterFactory.CreateJsonReader(Encoding.UTF8.GetBytes(text),
                                                             XmlDictionaryReaderQuotas.Max));
      return ValueOf(document.DocumentElement);
    }

    static object ValueOf(XmlElement element) {
      var children = element.ChildNodes.OfType<XmlElement>();
      switch (element.GetAttribute("type")) {
        case "null":
          return null;
        case "boolean":
          return element.InnerText == "true";
        case "number":
          return NumberOf(element.InnerText);
        case "array":
          return children.Select(ValueOf).ToList();
        case "object":
          var table = new Table();
          foreach (XmlElement child in children)
            table[child.HasAttribute("item") ? child.GetAttribute("item") : child.Name] =
                ValueOf(child);
          return table;
        default:
          return element.InnerText;
      }
    }

    static object NumberOf(string digits) {
      long signed;
      ulong unsigned;
      if (long.TryParse(digits, NumberStyles.Integer, plain, out signed))
        return signed;
      if (ulong.TryParse(digits, out unsigned))
        return unchecked((long)unsigned);
      return double.Parse(digits, plain);
    }

    public static string Print(object value) {
      if (value == null)
        return "null";
      if (value is bool)
        return (bool)value ? "true" : "false";
      if (value is string || value is char || value is Enum)
        return Quote(value.ToString());
      if (value is float || value is double)
        return PrintDecimal(Convert.ToDouble(value));
      if (value is IConvertible)
        return Convert.ToString(value, plain);
      var table = value as IDictionary;
      if (table != null) {
        var keys = table.Keys.Cast<object>();
        return "{" + string.Join(",", keys.Select(k => Quote($"{k}") + ":" + Print(table[k]))) +
               "}";
      }
      var list = value as IEnumerable;
      if (list == null)
        throw new ArgumentException($"give a {value.GetType()} as an array or a Table");
      return "[" + string.Join(",", list.Cast<object>().Select(Print)) + "]";
    }

    // JSON has no NaN or infinity, so those become text.
    static string PrintDecimal(double number) {
      if (double.IsNaN(number))
        return Quote("nan");
      if (double.IsInfinity(number))
        return Quote(number > 0 ? "inf" : "-inf");
      string digits = number.ToString("G17", plain);
      return digits.Contains(".") || digits.Contains("E") ? digits : digits + ".0";
    }

    static string Quote(string text) {
      var quoted = new StringBuilder("\"");
      foreach (char c in text)
        quoted.Append(c < ' ' || c == '"' || c == '\\' ? $"\\u{(int)c:x4}" : c.ToString());
      return quoted.Append('"').ToString();
    }
  }

}
