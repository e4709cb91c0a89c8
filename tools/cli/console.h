// Standard output and standard error, and the line of progress that shares a terminal with them.
#pragma once

#include <chrono>
#include <string_view>
#include <system_error>

#include "tools/ask/method.h"

namespace drillbook::cli {

/// Standard output would take no more.
class OutputError : public std::system_error {
 public:
  using system_error::system_error;
};

/// From now on, what is printed after the reader of a pipe has gone is dropped, and throws nothing. A command with
/// files to write needs that, or it would end quietly with them unwritten.
void outlast_reader();

class Console {
 public:
  Console();
  ~Console() { clear_progress(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// Neither is buffered, so that the two keep their order. `out` throws OutputError.
  void out(std::string_view text);
  void err(std::string_view text);

  bool colours_out() const { return colours_out_; }
  bool colours_err() const { return colours_err_; }

  /// Shows work that has gone on for a while. Empty unless standard error is a terminal.
  ask::Watcher watcher();

 private:
  void show(const ask::Progress& progress);
  void clear_progress();

  bool colours_out_;
  bool colours_err_;
  bool shows_progress_ = false;
  std::chrono::steady_clock::time_point next_progress_;
};

}  // namespace drillbook::cli
