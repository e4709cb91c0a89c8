// The server's addresses, who may use them, and what it knows of the ruleset's files.
#pragma once

#include <chrono>
#include <mutex>
#include <string>

#include "tools/cli/file_watch.h"
#include "tools/report/json.h"
#include "tools/serve/listener/listener.h"
#include "tools/serve/setup.h"
#include "tools/serve/workers.h"

namespace drillbook::serve {

class Site {
 public:
  /// This and `follow_saves` compile, so they need the large stack.
  Site(Setup setup, int port);

  /// False if the rules could not even be found.
  bool has_files() const { return has_files_; }
  /// Waits this long for a save, and reads the rules again if there is one.
  void follow_saves(std::chrono::milliseconds timeout);

  /// The site must outlive its use.
  Service service();
  void stop_work() { workers_.stop_all(); }

 private:
  void reload();
  report::Json shelves() const;
  Response route(const Request& request);
  Response post(const Request& request);

  const Setup setup_;
  const int port_;
  Workers workers_;

  // Only the thread that follows saves uses these.
  cli::FileWatch watch_;
  link::Ruleset layers_;  // Of the last good save.
  report::Json shelves_;
  bool has_files_ = true;

  std::mutex state_mutex_;
  std::string state_;
};

}  // namespace drillbook::serve
