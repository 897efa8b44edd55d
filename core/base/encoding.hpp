#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/error.hpp"

namespace skirmish {

inline constexpr const char* latin_1 = "ISO-8859-1";

/// How to read a file that is not UTF-8. The names are iconv's, such as "windows-1251".
struct Encodings {
  std::string stated = {};                       ///< By the user, or empty.
  std::vector<std::string> assumed = {latin_1};  ///< In order. Using one gives a warning.
  std::string_view comment = {};  ///< What begins a comment, in which a guess needs no warning.
};

/// Throws at `where` unless this system knows the encoding.
void require_encoding(const std::string& name, const Location& where);

/// A file's bytes as UTF-8, without a byte order mark, and with line feeds if the lines end in
/// carriage returns alone.
[[nodiscard]] std::string decode_text(const std::string& bytes, const Encodings& encodings,
                                      const Location& file, Warnings& warnings);

/// Reads a user's file, and decodes it. `named_at` is where the user asked for it.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& path,
                                         const Location& named_at, const Encodings& encodings,
                                         Warnings& warnings);
/// For a file that Skirmish wrote, and so has no encoding to state.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& path);

/// For arguments and file names, which may hold any bytes: UTF-8 as it is, and else Latin-1.
[[nodiscard]] std::string to_utf8(std::string_view bytes);

}  // namespace skirmish
