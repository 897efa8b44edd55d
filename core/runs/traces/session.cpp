#include "core/runs/traces/session.hpp"

#include <fmt/core.h>

#include "core/base/encoding.hpp"
#include "core/base/platform.hpp"
#include "core/base/text.hpp"
#include "core/document/json.hpp"

namespace skirmish::traces {
namespace {

/// The last few lines, on lines of their own, without what would steer a terminal.
std::string last_lines(const char* heading, const std::string& printed) {
  constexpr std::size_t most_lines = 8;
  std::string text = to_utf8(trim(printed));
  std::erase_if(
      text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; });
  if (text.empty()) return "";
  const std::vector<std::string_view> lines = split(text, '\n');
  std::string shown = heading;
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), most_lines)))
    shown.append("\n    ").append(line);
  return shown;
}

bool may_be_of_a_trace(std::string_view line) {
  return line.starts_with('{') || trim(line).starts_with('{') || line.starts_with("\xEF\xBB\xBF{");
}

}  // namespace

/// Reads one run's trace. That is in the request's file if the game makes it, and else among the
/// lines that it prints.
class Session::Listener {
 public:
  Listener(std::filesystem::path file, Tick tick_limit, Answer& answer)
      : path_(std::move(file)), tick_limit_(tick_limit), answer_(answer), reader_(new_reader()) {}
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener() {
    file_.close();
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  }

  /// Until the game ends, or with `stops_at_end` until its trace does.
  void listen(Subprocess& game, LineBuffer& printed, bool stops_at_end) {
    const auto is_done = [&] { return stops_at_end && reader_->has_ended(); };
    while (!is_over_ && !is_done()) {
      const int patience_ms = file_.is_open() || !has_begun() ? 1 : 50;
      printed.fill([&](std::span<char> room) {
        const std::optional<std::size_t> size = game.read_within(room, patience_ms);
        is_over_ = size == 0U;
        return size.value_or(0);
      });
      if (is_over_) printed.finish();
      if (!file_.is_open()) look_for_file();
      while (const auto line = is_done() ? std::nullopt : reader_->next_of(printed))
        take_printed(*line);
      if (file_.is_open()) read_file();
    }
    if (!doubt_.empty()) throw InputError(doubt_);
    reader_->finish();
  }

  [[nodiscard]] bool is_over() const { return is_over_; }
  [[nodiscard]] bool has_begun() const {
    return !answer_.transcript->header.is(Value::Kind::none) || !doubt_.empty();
  }
  [[nodiscard]] const std::string& doubt() const { return doubt_; }
  [[nodiscard]] const std::string& log() const { return log_; }

 private:
  [[nodiscard]] std::unique_ptr<TraceReader> new_reader() const {
    return std::make_unique<TraceReader>(*answer_.transcript, Location::in("the game's trace"),
                                         tick_limit_);
  }

  void look_for_file() {
    file_.open(path_, std::ios::binary);
    if (!file_.is_open()) return;
    reader_ = nullptr;
    answer_.transcript = std::make_unique<Transcript>();
    reader_ = new_reader();
    doubt_.clear();
  }

  void read_file() {
    const auto read = [&](std::span<char> room) {
      file_.clear();
      return static_cast<std::size_t>(file_.read(room.data(), std::ssize(room)).gcount());
    };
    for (bool goes_on = true; goes_on;) {
      goes_on = written_.fill(read) > 0;
      if (!goes_on && is_over_) written_.finish();
      while (const auto line = reader_->next_of(written_)) take(*line, may_be_of_a_trace(*line));
    }
  }

  // Until a unit shows, the lines may yet turn out to be the log of a game that writes the file.
  void take_printed(std::string_view line) {
    if (file_.is_open()) return note(line);
    if (!doubt_.empty() && line.find("\"end\"") != std::string_view::npos) throw InputError(doubt_);
    try {
      take(line, doubt_.empty() && may_be_of_a_trace(line));
    } catch (const InputError& error) {
      if (!answer_.transcript->units.empty() || line.find("\"end\"") != std::string_view::npos)
        throw;
      doubt_ = error.what();
    }
  }

  void take(std::string_view line, bool is_of_trace) {
    if (is_of_trace) return reader_->take(line);
    reader_->skip();
    if (doubt_.empty() || !may_be_of_a_trace(line)) note(line);
  }

  void note(std::string_view line) {
    constexpr std::size_t kept = 4096;
    if (trim(line).empty()) return;
    log_.append(line) += '\n';
    if (log_.size() > 2 * kept) log_.erase(0, log_.size() - kept);
  }

  std::filesystem::path path_;
  Tick tick_limit_;
  Answer& answer_;
  std::unique_ptr<TraceReader> reader_;
  std::ifstream file_;
  LineBuffer written_;
  std::string log_;
  std::string doubt_;  // The error in what was printed, unless the file comes.
  bool is_over_ = false;
};

// The inputs come last, so that the other keys are easy to find without a JSON library.
Subprocess& Session::ask(const Request& request, const std::filesystem::path& trace_file) {
  Value keys = request.keys;
  keys.set("trace", Value::text(path_text(trace_file)));
  if (is_kept_alive_) keys.set("keep_alive", Value::boolean(true));
  std::string line = print_json(keys, JsonStyle::one_line);
  if (request.inputs) line.insert(line.size() - 1, ",\"inputs\":" + *request.inputs);
  line += '\n';
  write_whole_file(request_file(), line);
  if (!process_) {
    process_.emplace(command_, is_kept_alive_ ? std::filesystem::path() : request_file(), seconds_,
                     "SKIRMISH_REQUEST=" + path_text(request_file()));
  }
  Subprocess& game = *process_;
  game.allow(seconds_);
  if (is_kept_alive_) game.send(std::move(line));
  return game;
}

Answer Session::play(const Request& request) {
  const InterruptGuard guard;
  Answer answer{.place = ++runs_};
  const std::filesystem::path trace_file = folder_.path() / fmt::format("trace-{}.jsonl", runs_);
  Listener listener(trace_file, request.tick_limit, answer);
  Subprocess& game = ask(request, trace_file);
  std::string& failure = answer.failure;
  try {
    listener.listen(game, printed_, is_kept_alive_);
  } catch (const InputError& error) {
    failure = error.what();
  } catch (const Subprocess::TimedOut&) {
    failure = !listener.doubt().empty()
                  ? listener.doubt()
                  : fmt::format("the game did not end within {} s; --engine-timeout allows more",
                                seconds_);
    if (is_kept_alive_ && !listener.has_begun())
      failure +=
          ". With --keep-alive it must read one line, and not wait for the end of its input, and "
          "it must flush its trace";
  }
  if (listener.is_over()) {
    game.allow(seconds_);
    // A trace that a crash has cut off is no news.
    const std::string how = game.wait();
    if (!how.empty()) failure = "the game " + how;
    answer.was_gone = how.empty() && runs_ > 1 && !listener.has_begun();
  }
  if (failure.empty()) return answer;
  const std::string log = last_lines("; its log ends:", listener.log());
  failure += log + last_lines(log.empty() ? "; its last errors:" : "\n  its last errors:",
                              game.last_errors());
  return answer;
}

void Session::dismiss() {
  if (!process_) return;
  process_->close_input();
  write_whole_file(request_file(), "");
}

void Session::await_end() {
  constexpr std::int64_t moment = 2;
  if (!process_) return;
  process_->allow(moment);
  (void)process_->wait();
}

}  // namespace skirmish::traces
