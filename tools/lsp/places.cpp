#include "tools/lsp/places.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "compiler/source/unicode.h"

namespace drillbook::lsp {
namespace {

int code_units(char32_t letter) { return letter > 0xFFFF ? 2 : 1; }

std::string percent_encoded(std::string_view text, std::string_view plain_signs) {
  std::string encoded;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool is_plain = std::isalnum(byte) != 0 || plain_signs.find(letter) != std::string_view::npos;
    encoded += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape =
        text[at] == '%' && at + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    at += is_escape ? 2 : 0;
  }
  return decoded;
}

}  // namespace

std::uint32_t offset_of(std::string_view text, Point point) {
  std::size_t at = 0;
  for (std::int64_t line = 0; line < point.line && at < text.size(); ++line) {
    at = std::min(text.find('\n', at), text.size() - 1) + 1;
  }
  for (std::int64_t units = 0; units < point.character && at < text.size() && text[at] != '\n';) {
    units += code_units(next_letter(text, at));
  }
  return static_cast<std::uint32_t>(at);
}

Point point_of(const Sources& sources, std::uint32_t file, std::uint32_t offset) {
  const Span place{file, offset, offset};
  const std::string_view before = sources.text({file, sources.line(place).begin, offset});
  Point point{sources.position(place).line - 1, 0};
  for (std::size_t at = 0; at < before.size();) {
    point.character += code_units(next_letter(before, at));
  }
  return point;
}

std::string uri_of(const Path& path) { return "file://" + percent_encoded(path.string(), "/-._~"); }

Path path_of(std::string_view uri) {
  for (const std::string_view start : {"file://localhost/", "file:///", "file:/"}) {
    if (uri.starts_with(start)) {
      return "/" + percent_decoded(uri.substr(start.size()));
    }
  }
  return Path("/unsaved") / percent_encoded(uri, "-_:");
}

}  // namespace drillbook::lsp
