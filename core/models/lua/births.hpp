#pragma once

#include <algorithm>
#include <new>
#include <optional>
#include <unordered_map>
#include <vector>

namespace skirmish::lua {

/// The order in which a sandbox has made its tables and functions. That is the same on every
/// machine, while their addresses are not.
///
/// Garbage is collected only between thoughts. So an address may be here twice, for something that
/// was made while loading and has gone, and for something of this thought. The later one counts.
class Births {
 public:
  [[nodiscard]] bool has_room() const { return count_ != room_; }
  /// Returns false if the machine refuses the memory.
  [[nodiscard]] bool make_room() try {
    constexpr std::size_t least = 256;
    if (!has_room()) made_.resize(std::max(2 * room_, least));
    room_ = made_.size();
    return true;
  } catch (const std::bad_alloc&) {
    return false;
  }
  /// There must be room.
  void add(const void* object) { made_[count_++] = object; }

  /// What has been made so far stays for good.
  void keep_all() {
    kept_ = count_;
    recent_ = {};
    indexed_ = 0;
  }
  /// Forgets all that was made since `keep_all`.
  void forget() {
    count_ = kept_;
    if (indexed_ <= kept_) return;
    recent_ = {};
    indexed_ = kept_;
  }

  /// A number that is higher for what was made later.
  [[nodiscard]] std::optional<std::size_t> find(const void* object) {
    for (; indexed_ < count_; ++indexed_)
      (indexed_ < kept_ ? lasting_ : recent_)[made_[indexed_]] = indexed_;
    for (const Index* index : {&recent_, &lasting_}) {
      if (const auto found = index->find(object); found != index->end()) return found->second;
    }
    return std::nullopt;
  }

 private:
  using Index = std::unordered_map<const void*, std::size_t>;

  std::vector<const void*> made_;
  std::size_t room_ = 0;
  std::size_t count_ = 0;
  std::size_t kept_ = 0;
  // Few scripts ever ask, so these are filled only then.
  std::size_t indexed_ = 0;
  Index lasting_;
  Index recent_;
};

}  // namespace skirmish::lua
