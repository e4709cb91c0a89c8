#include "tools/ask/rig.h"

#include <atomic>
#include <utility>

#include "tools/ask/crew.h"

namespace drillbook::ask {
namespace {

/// With fewer parts, the last would leave the other threads idle for too much of the time.
constexpr std::size_t plenty_for_a_thread = 8;

}  // namespace

sample::Samples Rig::run(const sample::Job& job) const {
  if (dispatcher == nullptr) {
    return run_trials(engine, job);
  }
  sample::Samples whole{.fault = Fault{Fault::Kind::interrupted}};
  dispatcher->sample(engine, job,
                     {1, [&](std::size_t /*part*/) { return Part{job.inputs, job.first_trial, job.trials}; },
                      [&](std::size_t /*part*/, sample::Samples samples) {
                        whole = std::move(samples);
                        return true;
                      }});
  return whole;
}

void Rig::run(const sample::Job& job, const Parts<sample::Samples>& parts) const {
  if (dispatcher != nullptr) {
    dispatcher->sample(engine, job, parts);
    return;
  }
  const bool side_by_side = parts.count >= plenty_for_a_thread * crew_size(job.threads);
  std::atomic<std::size_t> last_wanted = parts.count;
  do_tasks(
      parts.count, side_by_side ? job.threads : 1,
      [&](std::size_t number) {
        if (number > last_wanted || (job.stop != nullptr && *job.stop)) {
          return;
        }
        Part part = parts.at(number);
        sample::Job own = job;
        own.threads = side_by_side ? 1 : job.threads;
        own.progress = nullptr;
        own.inputs = std::move(part.inputs);
        own.first_trial = part.first_trial;
        own.trials = part.trials;
        if (!parts.take(number, run_trials(engine, own))) {
          last_wanted = number;
        }
      },
      [&](std::size_t done) {
        if (job.progress) {
          job.progress(job.trials / parts.count * done + job.trials % parts.count * done / parts.count);
        }
      });
}

}  // namespace drillbook::ask
