#include "core/models/lua/source.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "core/models/lua/missing.hpp"
#include "core/models/lua/tokens.hpp"

namespace skirmish::lua {
namespace {

/// Text to put before places in the code.
using Insertions = std::map<const char*, std::string>;

void reroute_powers(std::span<const Token> tokens, Insertions& insertions) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    // Lua squares by multiplying.
    const bool squares = tokens[i + 1] == "2" && (i + 2 == tokens.size() || tokens[i + 2] != "^");
    if (tokens[i] == "^" && !squares) insertions[tokens[i].data()] = "^ false ";
  }
}

/// Reads a `local` statement as far as its values are plain, as `a`, `a.b` and `a or b.c` are.
class AliasReader {
 public:
  AliasReader(std::span<const Token> after_local, Source& source, Insertions& insertions)
      : rest_(after_local), source_(source), insertions_(insertions) {}

  void read() {
    std::vector<Token> locals{take_word()};
    while (take(",")) locals.push_back(take_word());
    if (!take("=")) return;
    for (const Token local : locals) {
      bool is_plain = read_term(local);
      while (is_plain && take("or")) is_plain = read_term(local);
      if (!is_plain || !take(",")) return;
    }
  }

 private:
  bool read_term(Token local) {
    const Token first = take_word();
    const Token member = take(".") ? take_word() : Token();
    // A word begins the next statement.
    if (first.empty() ||
        !(rest_.empty() || rest_[0] == "," || rest_[0] == ";" || is_word(rest_[0])))
      return false;
    const std::string name(first);
    if (is_missing(name)) {
      source_.aliases[std::string(local)] = name;
      if (!member.empty()) insertions_[first.data()] = name + " and ";
    } else if (const std::string whole = (name + ".").append(member); is_missing(whole)) {
      source_.aliases[std::string(local)] = whole;
    }
    return true;
  }

  bool take(Token wanted) {
    if (rest_.empty() || rest_[0] != wanted) return false;
    rest_ = rest_.subspan(1);
    return true;
  }
  /// Empty if no word comes next.
  Token take_word() {
    const Token word = !rest_.empty() && is_word(rest_[0]) ? rest_[0] : Token();
    take(word);
    return word;
  }

  std::span<const Token> rest_;
  Source& source_;
  Insertions& insertions_;
};

}  // namespace

Source read_source(std::string name, std::string_view text) {
  if (text.starts_with("#!")) text.remove_prefix(std::min(text.find('\n'), text.size()));
  const std::vector<Token> tokens = tokens_of(text);
  Source source{std::move(name), {}, {}};
  Insertions insertions;
  reroute_powers(tokens, insertions);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == "local")
      AliasReader(std::span(tokens).subspan(i + 1), source, insertions).read();
  }
  const char* copied = text.data();
  for (const auto& [place, insertion] : insertions) {
    source.code.append(copied, place).append(insertion);
    copied = place;
  }
  source.code.append(copied, text.data() + text.size());
  return source;
}

}  // namespace skirmish::lua
