#include "core/base/error.hpp"

namespace skirmish {

Location Location::in(std::string file) {
  return {std::make_shared<const std::string>(std::move(file))};
}

std::string Location::text() const {
  std::string out = file ? *file : "";
  if (line > 0) out += ":" + std::to_string(line);
  if (line > 0 && column > 0) out += ":" + std::to_string(column);
  return out;
}

std::string Location::says(const std::string& message) const {
  return file ? text() + ": " + message : message;
}

}  // namespace skirmish
