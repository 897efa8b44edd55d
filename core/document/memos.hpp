#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <string_view>

#include "core/document/value.hpp"

namespace skirmish {
namespace engine {

/// What has been worked out from one frozen table or array. Any thread may read it and add to it.
class Memos {
 public:
  Memos() = default;
  Memos(const Memos&) = delete;
  Memos& operator=(const Memos&) = delete;
  ~Memos() {
    for (const Memo* memo = latest_; memo != nullptr;)
      memo = std::unique_ptr<const Memo>(memo)->earlier;
  }

  /// Null if `asker` has no answer to this question yet.
  [[nodiscard]] const void* find(const void* asker, std::string_view question) const {
    for (const Memo* memo = latest_; memo != nullptr; memo = memo->earlier) {
      if (memo->asker == asker && memo->question == question) return memo->answer.get();
    }
    return nullptr;
  }

  void add(const void* asker, std::string_view question, std::shared_ptr<const void> answer) {
    Memo* memo =
        std::make_unique<Memo>(Memo{asker, std::string(question), std::move(answer)}).release();
    while (!latest_.compare_exchange_weak(memo->earlier, memo)) {
    }
  }

 private:
  struct Memo {
    const void* asker;
    std::string question;
    std::shared_ptr<const void> answer;
    const Memo* earlier = nullptr;
  };

  std::atomic<const Memo*> latest_ = nullptr;
};

}  // namespace engine

/// What `work_out` returns. For a frozen table or array it is worked out only once, so the variants
/// of a scenario share what follows from the parts that they leave alone. The answer must depend on
/// nothing but the value's children and `question`. An exception is not remembered.
template <class WorkOut>
[[nodiscard]] auto remembered(const Value& value, std::string_view question,
                              const WorkOut& work_out) {
  using Answer = decltype(work_out());
  static char asker = 0;  // Each call in the source has its own.
  engine::Memos* memos = value.memos();
  if (memos == nullptr) return work_out();
  if (const void* known = memos->find(&asker, question)) return *static_cast<const Answer*>(known);
  const auto answer = std::make_shared<const Answer>(work_out());
  memos->add(&asker, question, answer);
  return *answer;
}

/// Calls `check`, which reports a value's faults and returns whether it has none, unless the value
/// is frozen and has once had none. Returns the same.
template <class Check>
bool check_unless_sound(const Value& value, std::string_view question, const Check& check) {
  bool has_checked = false;
  const bool is_sound = remembered(value, question, [&] {
    has_checked = true;
    return check();
  });
  return is_sound || has_checked ? is_sound : check();
}

}  // namespace skirmish
