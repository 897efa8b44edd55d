#pragma once

#include "core/sim/ai/agent.hpp"
#include "core/sim/ai/listener.hpp"

namespace skirmish::engine {

/// What has reached each of a model's agents since it last thought.
struct Inboxes {
  /// The notices that wake an agent.
  static constexpr unsigned heard = notice_mask(NoticeKind::attacked, NoticeKind::target_lost,
                                                NoticeKind::walk_ended, NoticeKind::message);

  explicit Inboxes(const std::string& model) : table(Aspect::mind, model + ".inbox.") {}

  void empty(UnitId unit) {
    if (table[unit].attacks.empty() && table[unit].messages.empty()) return;
    Agent::Inbox& inbox = table.edit(unit);
    inbox.attacks.clear();
    inbox.messages.clear();
  }

  /// Adds a notice of an attack or a message, and ignores any other.
  static void add(Agent::Inbox& inbox, const Notice& notice) {
    auto& [attacks, messages] = inbox;
    if (notice.kind == NoticeKind::message) {
      const UnitId about = UnitId::from_raw(static_cast<std::uint64_t>(notice.amount) >> 32U);
      messages.push_back(
          {notice.other, notice.name, about, static_cast<std::int32_t>(notice.amount)});
    } else if (notice.kind == NoticeKind::attacked && notice.other) {
      auto known = std::ranges::find(attacks, notice.other, &Agent::Attack::by);
      if (known == attacks.end()) known = attacks.insert(known, {notice.other});
      known->damage += notice.amount;
    }
  }

  void hear(Listener& listener, std::span<const Notice> notices) {
    for (const Notice& notice : notices) {
      // Skills of the kind `hate` send messages too.
      if (notice.kind == NoticeKind::message &&
          std::ranges::count(listener.world().type(notice.unit).messages, notice.name) == 0)
        continue;
      add(table.edit(notice.unit), notice);
      listener.wake(notice.unit);
    }
  }

  Table<Agent::Inbox> table;
};

}  // namespace skirmish::engine
