#include "core/base/exception_words.hpp"

#include "core/base/platform.hpp"

namespace skirmish {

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
