#pragma once

#include "core/document/reader.hpp"

namespace skirmish {

/// While one lives, it notes all that readers on this thread ask of a document.
class Survey {
 public:
  struct Demand {
    enum class Form : std::uint8_t {
      key,   ///< It is a known key.
      kind,  ///< It may be of `kind`.
      number,
      point,
      span,
      choice,
      one_or_more,
      entries,
      closed,  ///< It is a table with no keys but the known ones.
    };

    Form form = Form::key;
    Value::Kind kind = Value::Kind::none;
    Range range = {};
    std::vector<std::string> names = {};
    Location where = {};       ///< Of the value, or if that is missing, of its table.
    std::string missing = {};  ///< Its key, if it is missing.
  };

  Survey();
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  ~Survey();

  std::vector<Demand> demands;
};

}  // namespace skirmish
