#include "tools/ask/crew.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <system_error>
#include <vector>

#include "runtime/sample/sampler.h"
#include "tools/ask/large_stack.h"

namespace drillbook::ask {
namespace {

constexpr auto between_reports = std::chrono::milliseconds(20);

}  // namespace

std::size_t crew_size(unsigned threads) { return threads == 0 ? sample::usable_cores() : threads; }

void do_tasks(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work,
              const std::function<void(std::size_t)>& progress) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const std::function<void()> take_tasks = [&] {
    try {
      for (std::size_t task = next++; task < count; task = next++) {
        work(task);
        ++done;
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> crew;
  try {
    while (crew.size() < std::min(crew_size(threads), count)) {
      crew.push_back(std::async(std::launch::async, [&] { on_large_stack(take_tasks); }));
    }
  } catch (const std::system_error&) {
    take_tasks();  // Fewer threads give the same answers.
  }
  for (std::future<void>& member : crew) {
    while (member.wait_for(between_reports) != std::future_status::ready) {
      progress(done);
    }
    member.get();
  }
}

}  // namespace drillbook::ask
