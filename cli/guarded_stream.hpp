#pragma once

#include <cerrno>
#include <ostream>

namespace skirmish::cli {

/// Passes text on with its control characters spelt out as `\u001b`, so that nothing from a user's
/// file can steer a terminal. With `styled`, the console's own colours and progress line get
/// through.
class GuardedStream : private std::streambuf, public std::ostream {
 public:
  GuardedStream(std::ostream& target, bool styled)
      : std::ostream(this), target_(target), styled_(styled) {}

  /// Whether a write failed because nothing reads the pipe any more, as after `| head`.
  [[nodiscard]] bool has_lost_its_reader() const { return failure_ == EPIPE; }

 private:
  /// After a write. Returns whether all so far have succeeded.
  bool note_failure() {
    if (!target_ && failure_ == 0) failure_ = errno;
    return static_cast<bool>(target_);
  }
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  std::streambuf::int_type overflow(std::streambuf::int_type byte) override;
  int sync() override {
    target_.flush();
    return note_failure() ? 0 : -1;
  }

  std::ostream& target_;
  bool styled_;
  int failure_ = 0;
};

}  // namespace skirmish::cli
