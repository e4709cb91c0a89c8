#include "bench/shell.h"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "tools/report/words.h"

namespace drillbook::bench {

Piped::Piped(const std::string& command, End end) : stream_(popen(command.c_str(), end == End::output ? "r" : "w")) {
  if (stream_ == nullptr) {
    throw std::runtime_error("could not start " + command);
  }
}

std::string Piped::read_until(int stop) {
  std::string text;
  for (int letter = std::fgetc(stream_); letter != EOF && letter != stop; letter = std::fgetc(stream_)) {
    text += static_cast<char>(letter);
  }
  return text;
}

bool Piped::write(std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size();
}

bool Piped::finish() { return stream_ != nullptr && pclose(std::exchange(stream_, nullptr)) == 0; }

std::string output_of(const std::string& command) {
  Piped piped(command);
  std::string output = piped.read_until(EOF);
  if (!piped.finish()) {
    throw std::runtime_error(fmt::format("`{}` failed", command));
  }
  return output;
}

bool is_installed(const std::string& program) {
  return Piped(fmt::format("command -v {} >/dev/null", report::shell_word(program))).finish();
}

}  // namespace drillbook::bench
