#include "core/runs/traces/engine.hpp"

#include "core/base/checksum.hpp"
#include "core/base/text.hpp"

namespace skirmish::traces {

Engine::~Engine() {
  try {
    for (const auto& session : idle_) session->dismiss();
    for (const auto& session : idle_) session->await_end();
  } catch (const std::exception& /*so they are ended by force*/) {
    idle_.clear();
  }
}

std::uint64_t Engine::fingerprint() const {
  std::uint64_t sum = name_key(options_.command);
  for (const char separator : {' ', '"', '\''}) {
    for (const std::string_view word : split(options_.command, separator)) {
      if (std::error_code error; std::filesystem::is_regular_file(word, error))
        sum = chain(sum, file_checksum(word).value_or(0));
    }
  }
  return sum;
}

Answer Engine::play_afresh(const Request& request) const {
  return Session(options_.command, options_.seconds, false).play(request);
}

std::unique_ptr<Session> Engine::idle_or_new() const {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) return std::make_unique<Session>(options_.command, options_.seconds, true);
  std::unique_ptr<Session> session = std::move(idle_.back());
  idle_.pop_back();
  return session;
}

Answer Engine::play(const Request& request) const {
  if (!options_.keeps_alive) return play_afresh(request);
  for (;;) {
    std::unique_ptr<Session> session = idle_or_new();
    Answer answer = session->play(request);
    if (answer.was_gone && answer.place == 2) {
      throw UnfitGame(
          "--keep-alive: the game ended after its first run. Make it run once for each line "
          "of its input, or leave the option out");
    }
    if (answer.was_gone) continue;
    const std::scoped_lock lock(mutex_);
    if (answer.failure.empty()) idle_.push_back(std::move(session));
    return answer;
  }
}

}  // namespace skirmish::traces
