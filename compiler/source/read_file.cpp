#include "compiler/source/read_file.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>
#include <vector>

#include "compiler/source/messages.h"

namespace drillbook {
namespace {

namespace fs = std::filesystem;

thread_local ReadLog* current_log = nullptr;

enum class ByteOrder : bool { little, big };

/// Without a byte order mark, UTF-16 shows by the zero byte in each of its first letters.
std::optional<ByteOrder> utf16_order(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    return bytes[0] == '\xFF' ? ByteOrder::little : ByteOrder::big;
  }
  if (bytes.size() < 4 || bytes.size() % 2 != 0) {
    return std::nullopt;
  }
  const auto zero = [&](std::size_t at) { return bytes[at] == 0; };
  if (zero(0) == zero(2) && zero(1) == zero(3) && zero(0) != zero(1)) {
    return zero(1) ? ByteOrder::little : ByteOrder::big;
  }
  return std::nullopt;
}

std::string from_utf16(std::string_view bytes, ByteOrder order) {
  const auto unit = [&](std::size_t at) -> char32_t {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return order == ByteOrder::big ? first << 8U | second : second << 8U | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t letter = unit(at);
    if ((letter & 0xFC00U) == 0xD800 && at + 3 < bytes.size() && (unit(at + 2) & 0xFC00U) == 0xDC00) {
      at += 2;
      letter = 0x10000 + ((letter & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
    } else if ((letter & 0xF800U) == 0xD800) {
      letter = 0xFFFD;
    }
    append_letter(text, letter);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // Bytes 80 to 9F. The rest agree with Unicode.
  constexpr std::u32string_view special = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(special.size() == 0x20);
  std::string text;
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    append_letter(text, code >= 0x80 && code < 0xA0 ? special[code - 0x80] : code);
  }
  return text;
}

std::string with_plain_line_ends(std::string_view text) {
  if (text.find('\r') == std::string_view::npos) {
    return std::string(text);
  }
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r') {
      plain += text[at];
    } else if (!text.substr(at).starts_with("\r\n")) {
      plain += '\n';
    }
  }
  return plain;
}

/// Excel and OpenDocument files are zip archives, and older Excel files are compound documents.
bool is_workbook(const fs::path& path, std::string_view bytes) {
  constexpr std::array<std::string_view, 6> endings{".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv"};
  return (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) &&
         std::find(endings.begin(), endings.end(), path.extension().string()) != endings.end();
}

std::vector<std::string> files_beside(const fs::path& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  return names;
}

std::optional<std::string> read_bytes(const fs::path& path, Span mention, Diagnostics& diagnostics) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (status.type() == fs::file_type::not_found) {
    diagnostics.report(messages::file_missing, mention, {path.string()})
        .suggest(path.filename().string(), files_beside(path));
    return std::nullopt;
  }
  const auto refuse = [&](const std::string& why) {
    diagnostics.report(messages::file_unreadable, mention, {path.string(), why});
    return std::nullopt;
  };
  if (!fs::is_regular_file(status)) {
    return refuse(error ? error.message() : fs::is_directory(status) ? "it is a folder" : "it is not an ordinary file");
  }
  const std::uintmax_t size = fs::file_size(path, error);
  if (!error && size > largest_file_bytes) {
    diagnostics.report(messages::file_too_large, mention, {path.string()});
    return std::nullopt;
  }
  std::ifstream stream(path, std::ios::binary);
  if (error || !stream) {
    return refuse("it could not be opened");
  }
  std::string bytes(size, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

}  // namespace

std::optional<std::string> decode_text(std::string_view bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string wide;
  if (const std::optional<ByteOrder> order = utf16_order(bytes)) {
    wide = from_utf16(bytes, *order);
    bytes = wide;
  }
  if (bytes.starts_with(byte_order_mark)) {
    bytes.remove_prefix(byte_order_mark.size());
  }
  // Rich text is what TextEdit and WordPad save unless they are told otherwise.
  if (bytes.find('\0') != std::string_view::npos || bytes.starts_with("{\\rtf")) {
    return std::nullopt;
  }
  return is_utf8(bytes) ? with_plain_line_ends(bytes) : with_plain_line_ends(from_windows_1252(bytes));
}

std::optional<Span> read_file(const fs::path& path, Span mention, Sources& sources, Diagnostics& diagnostics) {
  const std::optional<std::string> bytes = read_bytes(path, mention, diagnostics);
  if (current_log != nullptr) {
    current_log->files.emplace(path, bytes);
  }
  if (!bytes) {
    return std::nullopt;
  }
  const bool workbook = is_workbook(path, *bytes);
  std::optional<std::string> text = workbook ? std::nullopt : decode_text(*bytes);
  if (!text) {
    diagnostics.report(workbook ? messages::file_is_workbook : messages::file_not_text, mention, {path.string()});
    return std::nullopt;
  }
  return sources.add(path.string(), std::move(*text));
}

std::optional<std::string> bytes_of_file(const fs::path& path) {
  Diagnostics ignored;
  return read_bytes(path, {}, ignored);
}

ReadLog::ReadLog() : outer_(std::exchange(current_log, this)) {}

ReadLog::~ReadLog() { current_log = outer_; }

}  // namespace drillbook
