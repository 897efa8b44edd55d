#pragma once

#include <ostream>

namespace skirmish::cli {

/// Passes text on with its control characters spelt out as `\u001b`, so that nothing from a user's
/// file can steer a terminal. With `styled`, the console's own colours and progress line get
/// through.
class GuardedStream : private std::streambuf, public std::ostream {
 public:
  GuardedStream(std::ostream& target, bool styled)
      : std::ostream(this), target_(target), styled_(styled) {}

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  std::streambuf::int_type overflow(std::streambuf::int_type byte) override;
  int sync() override { return target_.flush() ? 0 : -1; }

  std::ostream& target_;
  bool styled_;
};

}  // namespace skirmish::cli
