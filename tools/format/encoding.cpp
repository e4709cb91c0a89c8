#include "tools/format/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "compiler/source/read_file.h"

namespace drillbook::format {
namespace {

std::optional<std::string> converted(std::string bytes, const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }
  std::string result(bytes.size() * 3, '\0');  // No byte of these encodings becomes more than three.
  char* in = bytes.data();
  char* out = result.data();
  std::size_t unread = bytes.size();
  std::size_t room = result.size();
  const bool is_exact = iconv(converter, &in, &unread, &out, &room) == 0;
  iconv_close(converter);
  result.resize(result.size() - room);
  return is_exact ? std::optional(result) : std::nullopt;
}

std::string_view commonest_line_end(std::string_view text) {
  std::ptrdiff_t pairs = 0;
  for (std::size_t at = text.find("\r\n"); at != std::string_view::npos; at = text.find("\r\n", at + 2)) {
    ++pairs;
  }
  const std::ptrdiff_t feeds = std::count(text.begin(), text.end(), '\n') - pairs;
  const std::ptrdiff_t returns = std::count(text.begin(), text.end(), '\r') - pairs;
  return feeds >= std::max(pairs, returns) ? "\n" : pairs >= returns ? "\r\n" : "\r";
}

}  // namespace

std::optional<std::string> encode_like(std::string_view original, std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  const std::optional<std::string> read = decode_text(original);
  for (const char* encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "WINDOWS-1252"}) {
    // The file's encoding is the one that gives what the compiler read.
    const auto plain = converted(std::string(original), encoding, "UTF-8");
    if (!read || !plain || plain->find('\0') != std::string::npos || decode_text(*plain) != read) {
      continue;
    }
    const std::string_view line_end = commonest_line_end(*plain);
    std::string saved(plain->starts_with(byte_order_mark) ? byte_order_mark : "");
    for (const char& letter : text) {
      saved += letter == '\n' ? line_end : std::string_view(&letter, 1);
    }
    auto bytes = converted(saved, "UTF-8", encoding);
    return bytes && decode_text(*bytes) == text ? bytes : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace drillbook::format
