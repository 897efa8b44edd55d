#include "core/models/lua/prototypes.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

// The format is that of ldump.c, which is the same in every release of Lua 5.4.
static_assert(LUA_VERSION_NUM == 504);

namespace skirmish::lua {
namespace {

/// The signature, versions and sizes, and a sample of each kind of number.
constexpr std::size_t header_size = 15 + sizeof(lua_Integer) + sizeof(lua_Number);

int append_bytes(lua_State* /*state*/, const void* bytes, std::size_t size, void* out) {
  if (size > 0) static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
  return 0;
}

/// The upvalues that the code's OP_SETUPVAL instructions name.
std::vector<std::size_t> upvalues_set_in(std::string_view code) {
  constexpr std::uint32_t set_upvalue = 10;
  std::vector<std::size_t> upvalues;
  for (std::size_t at = 0; at < code.size(); at += sizeof(std::uint32_t)) {
    std::uint32_t instruction = 0;
    std::memcpy(&instruction, &code[at], sizeof instruction);
    if ((instruction & 0x7fU) == set_upvalue) upvalues.push_back((instruction >> 16U) & 0xffU);
  }
  return upvalues;
}

}  // namespace

class Prototypes::Reader {
 public:
  Reader(std::string_view bytecode, std::size_t start) : at(start), bytecode_(bytecode) {}

  std::string_view bytes(std::size_t count) {
    return bytecode_.substr(std::exchange(at, at + count), count);
  }
  unsigned byte() { return static_cast<unsigned char>(bytecode_.at(at++)); }
  /// Seven bits in each byte, the highest first. The last byte has its top bit set.
  std::size_t number() {
    for (std::size_t value = 0;;) {
      const unsigned next = byte();
      value = value << 7U | (next & 0x7fU);
      if (next >= 0x80) return value;
    }
  }
  std::string_view text() { return bytes(std::max<std::size_t>(number(), 1) - 1); }

  void skip_constants() {
    for (std::size_t left = number(); left > 0; --left) {
      const unsigned tag = byte();
      if ((tag & 0xfU) == LUA_TSTRING) text();
      if ((tag & 0xfU) == LUA_TNUMBER)
        bytes(tag == LUA_TNUMBER ? sizeof(lua_Integer) : sizeof(lua_Number));
    }
  }
  void skip_lines_and_locals() {
    bytes(number());
    for (std::size_t left = 2 * number(); left > 0; --left) number();
    for (std::size_t left = number(); left > 0; --left) {
      text();
      number();
      number();
    }
  }

  std::size_t at;

 private:
  std::string_view bytecode_;
};

std::string bytecode_on_top(lua_State* state) {
  std::string bytes;
  lua_dump(state, append_bytes, &bytes, 0);
  return bytes;
}

std::vector<const char*> upvalue_names_on_top(lua_State* state) {
  std::vector<const char*> names;
  for (;; lua_pop(state, 1)) {
    const char* const name = lua_getupvalue(state, -1, static_cast<int>(names.size()) + 1);
    if (name == nullptr) return names;
    names.push_back(name);
  }
}

Prototypes::Prototypes(std::string bytecode) : bytecode_(std::move(bytecode)) {
  Reader in(bytecode_, header_size + 1);
  read_function(in, 0);
}

void Prototypes::read_function(Reader& in, std::size_t parent) {
  const std::size_t own = all_.size();
  in.text();  // The file's name, which only the outermost function has.
  all_.push_back({.parent = parent, .start = in.at});
  all_[own].first_line = static_cast<int>(in.number());
  all_[own].last_line = static_cast<int>(in.number());
  in.bytes(3);  // Its parameters and the size of its stack.
  const std::vector<std::size_t> set =
      upvalues_set_in(in.bytes(in.number() * sizeof(std::uint32_t)));
  in.skip_constants();
  all_[own].upvalues = in.number();
  in.bytes(3 * all_[own].upvalues);
  for (std::size_t left = in.number(); left > 0; --left) read_function(in, own);
  in.skip_lines_and_locals();
  const std::size_t names = in.number();
  for (std::size_t upvalue = 0; upvalue < names; ++upvalue) {
    const std::string_view name = in.text();
    if (std::ranges::count(set, upvalue) > 0) assigned_.emplace(name);
  }
  all_[own].end = in.at;
}

std::string Prototypes::bytecode_of(const Prototype& function) const {
  std::string bytes = bytecode_.substr(0, all_[0].start);
  bytes[header_size] = static_cast<char>(function.upvalues);
  return bytes.append(bytecode_, function.start, function.end - function.start);
}

}  // namespace skirmish::lua
