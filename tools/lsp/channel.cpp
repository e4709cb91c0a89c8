#include "tools/lsp/channel.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <utility>

#include "compiler/source/read_file.h"

namespace drillbook::lsp {
namespace {

constexpr std::string_view length_header = "content-length:";
constexpr std::size_t longest_headers = 1024;
/// Leaves room for the escapes in the largest file.
constexpr std::size_t longest_body = 4 * largest_file_bytes;

std::size_t find_length_header(std::string_view bytes) {
  const auto found = std::ranges::search(
      bytes, length_header, [](unsigned char written, char wanted) { return std::tolower(written) == wanted; });
  return found.empty() ? std::string_view::npos : static_cast<std::size_t>(found.begin() - bytes.begin());
}

}  // namespace

bool Inbox::take_body() {
  while (!body_) {
    const std::size_t header = find_length_header(bytes_);
    if (header == std::string::npos) {
      bytes_.erase(0, bytes_.size() - std::min(bytes_.size(), length_header.size()));
      return false;
    }
    bytes_.erase(0, header);
    const std::string_view headers = std::string_view(bytes_).substr(0, longest_headers);
    const std::size_t blank_line = std::min(headers.find("\n\r\n"), headers.find("\n\n"));
    if (blank_line == std::string::npos && headers.size() < longest_headers) {
      return false;
    }
    const std::string_view number = trimmed(headers.substr(0, headers.find('\n')).substr(length_header.size()));
    std::size_t length = 0;
    if (blank_line == std::string::npos || !is_digits(number) ||
        std::from_chars(number.data(), number.data() + number.size(), length).ec != std::errc() ||
        length > longest_body) {
      bytes_.erase(0, length_header.size());
      continue;
    }
    const std::size_t begin = headers.find('\n', blank_line + 1) + 1;
    if (bytes_.size() < begin + length) {
      return false;
    }
    body_ = bytes_.substr(begin, length);
    bytes_.erase(0, begin + length);
  }
  return true;
}

void Inbox::read_more() {
  pollfd input{descriptor_, POLLIN, 0};
  poll(&input, 1, -1);  // The client may have left the pipe non-blocking.
  std::array<char, std::size_t{1} << 16> chunk{};
  const ssize_t count = read(descriptor_, chunk.data(), chunk.size());
  if (count > 0) {
    bytes_.append(chunk.data(), static_cast<std::size_t>(count));
  } else {
    has_ended_ = count == 0 || (errno != EINTR && errno != EAGAIN);
  }
}

std::optional<std::string> Inbox::next() {
  while (!take_body() && !has_ended_) {
    read_more();
  }
  return std::exchange(body_, std::nullopt);
}

bool Inbox::has_message_within(int milliseconds) {
  pollfd input{descriptor_, POLLIN, 0};
  while (!take_body() && !has_ended_ && poll(&input, 1, milliseconds) > 0) {
    read_more();
  }
  return body_.has_value();
}

std::string framed(std::string_view body) {
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + std::string(body);
}

}  // namespace drillbook::lsp
