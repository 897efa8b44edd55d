#include "core/replay/traced.hpp"

#include "core/document/toml.hpp"

namespace skirmish::replay {

double stated_tolerance(const Header& header) {
  if (!header.is_of_a_trace()) return 0;
  Value scenario = parse_toml(header.scenario, header.name);
  const Value* stated = scenario.find("tolerance");
  if (stated == nullptr) stated = scenario.table_at("trace").find("tolerance");
  return stated != nullptr ? stated->as_decimal() : 0;
}

}  // namespace skirmish::replay
