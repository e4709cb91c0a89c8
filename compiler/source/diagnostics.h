// What the compiler has to say about a user's text. Each phase lists its messages in its own messages.h.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/source/sources.h"
#include "compiler/source/unicode.h"

namespace drillbook {

enum class Severity : std::uint8_t { warning, error, limit };

/// `text` gives the cause and `help` the likely fix. Both may use the arguments, as {0}, {1} and so on.
struct Message {
  std::string_view code;
  std::string_view text;
  std::string_view help = {};
  Severity severity = Severity::error;
};

/// Another place that matters, such as the second rule of a conflict.
struct Related {
  Span span;
  std::string text;
};

struct Diagnostic {
  std::string_view code;
  Severity severity = Severity::error;
  Span span;
  std::string text;
  std::string help;
  std::vector<Related> related;

  Diagnostic& also(Span where, std::string what);
  /// Puts "Did you mean ...?" in front of the help if a candidate is close to what was written.
  Diagnostic& suggest(std::string_view written, const std::vector<std::string>& candidates);
};

Diagnostic make_diagnostic(const Message& message, Span span, const std::vector<std::string>& arguments = {});

class Diagnostics {
 public:
  /// The reference lasts until the next report.
  Diagnostic& report(const Message& message, Span span, const std::vector<std::string>& arguments = {});
  Diagnostic& add(Diagnostic diagnostic);

  /// How many errors and limits have been reported.
  std::size_t error_count() const { return error_count_; }
  /// Hands over what has been reported, in order of file and place and without repeats, and starts afresh.
  std::vector<Diagnostic> take();

 private:
  std::vector<Diagnostic> reported_;
  std::size_t error_count_ = 0;
};

/// "file:line:column: error: cause", the line quoted with carets, each related place likewise, and the help.
std::string render(const Diagnostic& diagnostic, const Sources& sources, bool colour);

}  // namespace drillbook
