#include "core/models/lua/checkpoints.hpp"

#include <fmt/core.h>

#include <span>

#include "core/models/lua/tokens.hpp"

namespace skirmish::lua {
namespace {

/// From a keyword to its `end` or `until`, by the numbers of the tokens.
struct Block {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t function = 0;  ///< The block of the innermost function, which may be this one.
  Token body_after = {};     ///< The token that will end its heading, until that has come.
};

struct Checkpoint {
  const char* place;
  std::size_t block;            ///< The one that holds all that can run before the next checkpoint.
  std::string_view limit = {};  ///< The code at that place, if it is the limit of a loop.
};

struct Outline {
  std::vector<Block> blocks;  ///< The first is the whole chunk.
  std::vector<Checkpoint> checkpoints;
};

/// The code of `n`, if these are the tokens of `for i = 0, n do` or `for i = 1, n do`.
std::string_view limit_in(std::span<const Token> heading) {
  constexpr std::size_t first = 5;
  if (heading.size() <= first + 1 || heading[0] != "for" || heading[2] != "=" ||
      (heading[3] != "0" && heading[3] != "1") || heading[4] != ",")
    return {};
  int depth = 0;
  for (const Token token : heading.subspan(first)) {
    if (token == "function" || (token == "," && depth == 0)) return {};
    depth += depth_change(token);
  }
  return {heading[first].data(), heading.back().data()};
}

Outline outline_of(std::span<const Token> tokens) {
  Outline outline{{{0, tokens.size()}}, {}};
  auto& [blocks, checkpoints] = outline;
  std::vector<std::size_t> open{0};
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token token = tokens[i];
    const char* const after = token.data() + token.size();
    const std::size_t function = blocks[open.back()].function;
    const auto begin = [&](std::size_t owner, Token body_after) {
      open.push_back(blocks.size());
      blocks.push_back({i, tokens.size(), owner, body_after});
    };
    if (token == blocks[open.back()].body_after) {
      Block& block = blocks[open.back()];
      block.body_after = {};
      const std::string_view limit = limit_in(tokens.subspan(block.first, i + 1 - block.first));
      checkpoints.push_back({limit.empty() ? after : limit.data(), open.back(), limit});
    } else if (token == "function") {
      begin(blocks.size(), ")");
    } else if (token == "for" || token == "while") {
      begin(function, "do");
    } else if (token == "do" || token == "if" || token == "repeat") {
      begin(function, {});
    } else if ((token == "end" || token == "until") && open.size() > 1) {
      blocks[open.back()].last = i;
      open.pop_back();
    }
    // No keyword marks where these two loops end, so their whole function stands for them.
    if (token == "repeat") checkpoints.push_back({after, function});
    if (token == "goto") checkpoints.push_back({token.data(), function});
  }
  return outline;
}

}  // namespace

std::string checkpoint_name(std::span<const Token> tokens) {
  std::string name = "checkpoint";
  for (const Token token : tokens) {
    if (token.starts_with(name)) name += token.substr(name.size()).starts_with('_') ? 'x' : '_';
  }
  return name;
}

std::string with_checkpoints(std::string_view code) {
  const std::vector<Token> tokens = tokens_of(code);
  const Outline outline = outline_of(tokens);
  const std::string name = checkpoint_name(tokens);
  std::string result = fmt::format("local {} = ... return function(...) ", name);
  const char* copied = code.data();
  for (const auto& [place, number, limit] : outline.checkpoints) {
    const std::size_t length = outline.blocks[number].last - outline.blocks[number].first;
    result.append(copied, place);
    result += limit.empty() ? fmt::format(" {}({}); ", name, length)
                            : fmt::format(" {}({}, ({})) ", name, length, limit);
    copied = place + limit.size();
  }
  return result.append(copied, code.data() + code.size()).append("\nend");
}

}  // namespace skirmish::lua
