// The framing of the Language Server Protocol: a Content-Length header, a blank line and a body.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace drillbook::lsp {

class Inbox {
 public:
  explicit Inbox(int descriptor) : descriptor_(descriptor) {}

  /// The next body, passing over whatever is not a message. Nothing once the input has ended.
  std::optional<std::string> next();
  /// Whether a whole message is there, or comes without a pause of this length.
  bool has_message_within(int milliseconds);

 private:
  bool take_body();
  void read_more();

  int descriptor_;
  std::string bytes_;
  std::optional<std::string> body_;
  bool has_ended_ = false;
};

std::string framed(std::string_view body);

}  // namespace drillbook::lsp
