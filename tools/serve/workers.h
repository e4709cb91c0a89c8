// Starts and stops the processes that do jobs. Any thread may call any of this.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <map>
#include <mutex>
#include <string>

namespace drillbook::serve {

inline constexpr std::size_t most_workers = 12;

class Workers {
 public:
  /// Waits for the reply. A slot is one part of one page, so a new job in it ends the one before.
  std::string run(const std::string& slot, const std::string& order);
  void stop(const std::string& slot);
  /// And refuses any more.
  void stop_all();

 private:
  void stop_holding_lock(const std::string& slot);

  std::mutex mutex_;
  std::map<std::string, pid_t> by_slot_;  // None has been waited for, so each id is still its own.
  bool is_closed_ = false;
};

}  // namespace drillbook::serve
