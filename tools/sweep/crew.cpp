#include "tools/sweep/crew.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <system_error>
#include <vector>

#include "tools/ask/large_stack.h"

namespace drillbook::sweep {
namespace {

constexpr auto between_reports = std::chrono::milliseconds(20);

/// With fewer, the last task would leave the other threads idle for too much of the time.
constexpr std::size_t plenty_for_a_thread = 8;

std::size_t crew_size(unsigned threads) { return threads == 0 ? sample::usable_cores() : threads; }

}  // namespace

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
      crew.push_back(std::async(std::launch::async, [&] { ask::on_large_stack(take_tasks); }));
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

bool repeat_job(std::size_t count, const sample::Job& job, const std::function<void(std::size_t, sample::Job)>& work) {
  const bool side_by_side = count >= plenty_for_a_thread * crew_size(job.threads);
  const auto is_stopped = [&] { return job.stop != nullptr && *job.stop; };
  sample::Job part = job;
  part.threads = side_by_side ? 1 : job.threads;
  part.progress = nullptr;
  do_tasks(
      count, side_by_side ? job.threads : 1,
      [&](std::size_t task) {
        if (!is_stopped()) {
          work(task, part);
        }
      },
      [&](std::size_t done) {
        if (job.progress) {
          job.progress(job.trials / count * done + job.trials % count * done / count);
        }
      });
  return !is_stopped();
}

}  // namespace drillbook::sweep
