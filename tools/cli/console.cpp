#include "tools/cli/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "tools/os/save.h"
#include "tools/report/words.h"

namespace drillbook::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto first_progress = std::chrono::milliseconds(400);
constexpr auto between_progress = std::chrono::milliseconds(100);
constexpr std::string_view erase_line = "\r\x1b[K";

bool outlasts_reader = false;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_terminal(int stream) { return isatty(stream) != 0 && environment("TERM") != "dumb"; }

bool takes_colour(int stream) { return is_terminal(stream) && environment("NO_COLOR").empty(); }

std::string describe(const ask::Progress& progress) {
  if (progress.stage == ask::Progress::Stage::solving && progress.total > 0) {
    return fmt::format("Working out the grid: {} of {}", report::with_commas(progress.done),
                       report::counted(progress.total, "cell"));
  }
  if (progress.stage == ask::Progress::Stage::solving) {
    return "Working out the exact odds: " + report::counted(progress.done, "state");
  }
  return fmt::format("Sampling: {}% of {}", progress.done * 100 / progress.total,
                     report::counted(progress.total, "trial"));
}

}  // namespace

void outlast_reader() { outlasts_reader = true; }

Console::Console() : colours_out_(takes_colour(STDOUT_FILENO)), colours_err_(takes_colour(STDERR_FILENO)) {}

void Console::out(std::string_view text) {
  clear_progress();
  if (!os::write_all(STDOUT_FILENO, text) && (errno != EPIPE || !outlasts_reader)) {
    throw OutputError(errno, std::generic_category());
  }
}

void Console::err(std::string_view text) {
  clear_progress();
  os::write_all(STDERR_FILENO, text);
}

ask::Watcher Console::watcher() {
  if (!is_terminal(STDERR_FILENO)) {
    return {};
  }
  next_progress_ = Clock::now() + first_progress;
  return [this](const ask::Progress& progress) { show(progress); };
}

void Console::show(const ask::Progress& progress) {
  if (const auto now = Clock::now(); now >= next_progress_) {
    next_progress_ = now + between_progress;
    shows_progress_ = true;
    os::write_all(STDERR_FILENO, std::string(erase_line) + describe(progress));
  }
}

void Console::clear_progress() {
  if (shows_progress_) {
    shows_progress_ = false;
    os::write_all(STDERR_FILENO, erase_line);
  }
}

}  // namespace drillbook::cli
