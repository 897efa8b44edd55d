#pragma once

#include <filesystem>
#include <string>

#include "core/base/error.hpp"

// A byte order mark says what a file is. Without one, its stated encoding does, and else it is
// UTF-8. The names are iconv's, such as "windows-1251", and an empty one states nothing.
namespace skirmish {

/// Throws at `where` unless this system knows the encoding.
void require_encoding(const std::string& name, const Location& where);

/// The encoding that a file's bytes are read in. `stated` is empty if nothing states one.
[[nodiscard]] std::string encoding_of(std::string_view bytes, const std::string& stated);

/// A file's bytes as UTF-8, without a byte order mark, and with line feeds if the lines end in
/// carriage returns alone. A byte that doesn't decode stays as it is, since it does no harm in a
/// comment. So whoever makes use of a piece of the text calls `require_decoded`.
[[nodiscard]] std::string decode_text(std::string_view bytes, const std::string& stated,
                                      const Location& file);

/// Reads a file, and decodes it. `named_at` is where the user asked for it.
[[nodiscard]] std::string read_text_file(const std::filesystem::path& path,
                                         const Location& named_at = {},
                                         const std::string& stated = "");

[[nodiscard]] bool is_ascii(std::string_view bytes);
[[nodiscard]] bool is_utf8(std::string_view bytes);

/// Throws at `where` if the text has bytes that didn't decode.
void require_decoded(std::string_view text, const Location& where);
/// Likewise for the part of a file from `begin` to `end`, at the line that has them.
void require_decoded(std::string_view text, std::size_t begin, std::size_t end,
                     const Location& file);

/// For showing any bytes: each that is not UTF-8 becomes the replacement character.
[[nodiscard]] std::string to_utf8(std::string_view bytes);

}  // namespace skirmish
