#include "core/base/error.hpp"

#include "core/base/platform.hpp"

namespace skirmish {

Location Location::in(std::string file) {
  return {std::make_shared<const std::string>(std::move(file))};
}

std::string Location::text() const {
  std::string out = file ? *file : "";
  if (line > 0) out += ":" + std::to_string(line);
  if (line <= 0 || column <= 0) return out;
  if (!is_cell) return out + ":" + std::to_string(column);
  std::string letters;
  for (int rest = column; rest > 0; rest = (rest - 1) / 26)
    letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % 26));
  return out + " (cell " + letters + std::to_string(line) + ")";
}

std::string Location::says(const std::string& message) const {
  return file ? text() + ": " + message : message;
}

std::string words_of_exception() {
  try {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    return error.what();
  } catch (const char* text) {
    return text;
  } catch (const std::string& text) {
    return text;
  } catch (...) {
    return "an exception that is no std::exception";
  }
}

}  // namespace skirmish
