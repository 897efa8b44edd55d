#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace skirmish {

[[nodiscard]] std::string lowercase(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
/// The parts between single spaces.
[[nodiscard]] std::vector<std::string> words(std::string_view text);
[[nodiscard]] std::string join(const std::vector<std::string>& parts, std::string_view separator);

/// The whole text as a decimal integer, or nothing.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

/// In double quotes, with the escapes that TOML and JSON share.
[[nodiscard]] std::string quote(std::string_view text);

/// The whole text as a finite number, or nothing.
[[nodiscard]] std::optional<double> parse_decimal(std::string_view text);

/// Writes each byte that `keep` refuses, and "%", as "%" and two hexadecimal digits.
[[nodiscard]] std::string percent_encode(std::string_view text, bool (*keep)(char));
[[nodiscard]] std::string percent_decode(std::string_view text);

/// Safe as text or an attribute in XML and HTML. Control characters become spaces.
[[nodiscard]] std::string xml_escape(std::string_view text);
/// In single quotes, if the user's shell would otherwise change it.
[[nodiscard]] std::string shell_quote(const std::string& text);

/// Whether text fits a pattern in which "*" stands for anything.
[[nodiscard]] bool fits_pattern(std::string_view text, std::string_view pattern);
[[nodiscard]] bool fits_any(std::string_view text, const std::vector<std::string>& patterns);

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string hash_text(std::uint64_t hash);
[[nodiscard]] std::optional<std::uint64_t> parse_hash(std::string_view text);

/// The known name that `word` is most likely a slip for, if any is close.
[[nodiscard]] std::optional<std::string> closest(std::string_view word,
                                                 const std::vector<std::string>& known);

/// The end of an error message: `; did you mean "x"?`, or the names that would do.
[[nodiscard]] std::string suggestion(std::string_view word, const std::vector<std::string>& known);

// Text as one word of a command. Each leaves it as it is, if its shell would.

[[nodiscard]] std::string quote_for_sh(const std::string& text);
[[nodiscard]] std::string quote_for_powershell(const std::string& text);
/// For a file's name, which has no double quotes.
[[nodiscard]] std::string quote_for_cmd(const std::string& text);

}  // namespace skirmish
