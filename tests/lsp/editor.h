// Plays an editor's side of the protocol against the real program, on a copy of game/.
#pragma once

#include <string>
#include <vector>

#include "tests/tools/harness.h"

namespace drillbook::testing {

std::string framed(const std::string& body);

class Editor {
 public:
  Editor();

  std::string uri(const std::string& file) const;
  std::string saved_text(const std::string& file) const;
  void notify(const std::string& method, const Json& parameters);
  void request(const std::string& method, const Json& parameters);
  void open(const std::string& file, const std::string& text);
  /// Opens the text without its `^`, and asks about the place where that stood. The line before it must be ASCII.
  void ask_at_mark(const std::string& method, const std::string& file, std::string text);

  /// Sends all of the input to a fresh server, and gives what it said after its introduction.
  std::vector<Json> run();
  /// The result of the last request.
  Json result();
  /// The last list for a file, or null if there was none.
  Json diagnostics(const std::string& file);

  std::string input;
  int status = 0;

 private:
  Scratch scratch_;
  int requests_ = 0;
};

}  // namespace drillbook::testing
