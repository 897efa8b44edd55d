#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/document/value.hpp"

namespace skirmish {

/// A file's bytes, and the text that they are read as. A change to the text is made to the bytes
/// too, and no other byte is touched, so the file is never encoded again.
class EditedText {
 public:
  /// `stated` is its encoding, as `decode_text` takes it.
  EditedText(std::string bytes, std::string stated, Location file);

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const Location& file() const { return file_; }
  /// Of a line's first character. Lines count from 1.
  [[nodiscard]] std::size_t start_of(int line) const;
  /// Without its ending.
  [[nodiscard]] std::string_view line(int number) const;

  /// Writes `by` in the file's encoding, or throws. Its line feeds become the file's own endings.
  void replace(std::size_t begin, std::size_t end, std::string_view by);

 private:
  [[nodiscard]] Location place_of(std::size_t offset) const;
  [[nodiscard]] unsigned code_at(std::size_t byte) const;
  [[nodiscard]] std::size_t byte_of(std::size_t offset) const;

  std::string bytes_;
  std::string stated_;
  Location file_;
  std::string text_;
  std::size_t width_ = 1;  // Of an ASCII character.
  bool big_endian_ = false;
};

/// As a cell of a game's table holds it.
[[nodiscard]] std::string cell_text(const Value& value);

}  // namespace skirmish
