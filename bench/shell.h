// Runs other programs through the shell.
#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <string_view>

namespace drillbook::bench {

/// A command that is under way, with a pipe from its output or to its input.
class Piped {
 public:
  enum class End : std::uint8_t { output, input };

  /// Throws if it cannot start.
  explicit Piped(const std::string& command, End end = End::output);
  ~Piped() { finish(); }
  Piped(const Piped&) = delete;
  Piped& operator=(const Piped&) = delete;

  /// Its output up to the next `stop`, which is dropped, or else to the end.
  std::string read_until(int stop);
  /// False once it has stopped reading.
  bool write(std::string_view bytes);
  /// Waits for it, and says whether it succeeded.
  bool finish();

 private:
  std::FILE* stream_;
};

/// Throws if the command fails.
std::string output_of(const std::string& command);

bool is_installed(const std::string& program);

}  // namespace drillbook::bench
