#include "tools/cluster/foreman.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "tools/cluster/hand.h"
#include "tools/cluster/messages.h"
#include "tools/cluster/round.h"
#include "tools/cluster/shift.h"

namespace drillbook::cluster {
namespace {

using Clock = std::chrono::steady_clock;

constexpr Clock::duration between_saves = std::chrono::seconds(1);
/// A large checkpoint is saved less often, so that saving never takes more than a small share of the time.
constexpr int work_for_each_save = 30;

template <class Finding>
ask::Parts<std::string> taking_bytes(const ask::Parts<Finding>& parts) {
  return {parts.count, parts.at, [&parts](std::size_t part, const std::string& bytes) {
            return parts.take(part, ir::deserialised<Finding>(bytes));
          }};
}

class Foreman : public ask::Dispatcher {
 public:
  Foreman(Team* team, std::optional<Journal> journal) : team_(team), journal_(std::move(journal)) {}

  void announce(const ir::Program& program, const Limits& limits, ask::Engine engine, ask::Keep keep,
                std::uint64_t trials) override {
    Order order = Sampled{program, limits, engine, keep, team_ != nullptr ? trials / team_->size() : trials};
    tell_team(order);
    // A run may resume on another engine or with other ranks, since the counts are the same.
    std::get<Sampled>(order).engine = ask::Engine::jit;
    std::get<Sampled>(order).expected_trials = 0;
    note_program(order);
  }

  void sample(const sample::Engine& own, const sample::Job& job, const ask::Parts<sample::Samples>& parts) override {
    do_round(job, own.limits, taking_bytes(parts), [&](const Lot& lot) { return sample_lot(own, lot); });
  }

  void solve(const ask::Puzzle& puzzle, const sample::Job& job, const ask::Parts<ask::Solved>& parts) override {
    const Order order = puzzle;
    tell_team(order);
    note_program(order);
    do_round(job, puzzle.limits, taking_bytes(parts), [&](const Lot& lot) { return solve_lot(puzzle, lot); });
  }

 private:
  void tell_team(const Order& order) {
    if (team_ != nullptr) {
      team_->send_to_all(ir::serialised(order));
    }
  }

  void note_program(const Order& order) {
    if (journal_) {
      program_digest_ = digest_of(ir::serialised(order));
    }
  }

  /// The text of the rules has been compared already. This catches the rest: scenarios, army lists, and a compiler
  /// that has changed within a release.
  RoundRecord& record_for(const ask::Parts<std::string>& parts) {
    std::uint32_t digest = program_digest_;
    for (std::size_t part = 0; part < parts.count; ++part) {
      digest = digest_of(ir::serialised(parts.at(part)), digest);
    }
    std::vector<RoundRecord>& records = journal_->checkpoint.rounds;
    RoundRecord& record = rounds_ < records.size() ? records[rounds_] : records.emplace_back(RoundRecord{digest});
    ++rounds_;
    if (record.digest != digest) {
      throw Refusal(messages::checkpoint_stale, journal_->file,
                    "the rules, the scenario, an army list or Drillbook itself has changed since it was made");
    }
    return record;
  }

  void save(Round& round) {
    const Clock::time_point start = Clock::now();
    round.note();
    journal_->save(checkpoint_bytes(journal_->checkpoint));
    const Clock::time_point end = Clock::now();
    next_save_ = end + std::max(between_saves, work_for_each_save * (end - start));
  }

  void do_round(const sample::Job& job, const Limits& limits, const ask::Parts<std::string>& parts, OwnWork own) {
    Round round(parts, limits.solver_bytes, journal_ ? &record_for(parts) : nullptr);
    Shift shift(team_, round, job, std::move(own));
    bool has_worked = false;
    while (shift.go_on()) {
      has_worked = true;
      if (journal_ && Clock::now() >= next_save_) {
        save(round);
      }
      if (job.progress) {
        job.progress(static_cast<std::uint64_t>(round.share_counted() * static_cast<double>(job.trials)));
      }
    }
    if (journal_ && has_worked) {
      save(round);
    }
    round.break_off();
  }

  Team* team_;
  std::optional<Journal> journal_;
  std::uint32_t program_digest_ = 0;
  std::size_t rounds_ = 0;
  Clock::time_point next_save_ = Clock::now() + between_saves;
};

}  // namespace

std::unique_ptr<ask::Dispatcher> make_foreman(Team* team, std::optional<Journal> journal) {
  return std::make_unique<Foreman>(team, std::move(journal));
}

}  // namespace drillbook::cluster
