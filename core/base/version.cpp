#include "core/base/version.hpp"

#include "core/base/checksum.hpp"
#include "core/base/hash.hpp"
#include "core/base/platform.hpp"

namespace skirmish {

std::string build_name() { return SKIRMISH_BUILD_NAME; }

std::uint64_t program_fingerprint() {
  static const std::uint64_t fingerprint = []() -> std::uint64_t {
    std::uint64_t sum = 0;
    for (const std::filesystem::path& file : program_files()) {
      const std::optional<std::uint64_t> own = file_checksum(file);
      if (!own) return 0;
      sum = chain(sum, *own);
    }
    return sum;
  }();
  return fingerprint;
}

}  // namespace skirmish
