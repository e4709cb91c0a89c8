#include "tools/ask/keeping.h"

#include <span>
#include <utility>
#include <vector>

namespace drillbook::ask {
namespace {

class KeepingWorker : public sample::Worker {
 public:
  KeepingWorker(Keep keep, const std::vector<bool>& is_list, std::unique_ptr<sample::Worker> worker)
      : keep_(keep), is_list_(is_list), worker_(std::move(worker)) {}

  void set_inputs(const Words& inputs) override { worker_->set_inputs(inputs); }

  std::optional<sample::TrialFault> run(std::uint64_t seed, std::uint64_t begin, std::uint64_t end,
                                        sample::Tally& tally) override {
    sample::Tally whole;
    auto fault = worker_->run(seed, begin, end, whole);
    for (const auto& [outcome, count] : whole.take_sorted()) {
      add_in_pieces(outcome, count, tally);
    }
    return fault;
  }

 private:
  void add_in_pieces(const Words& outcome, std::uint64_t count, sample::Tally& tally) {
    piece_ = {0, static_cast<ir::Word>(Portion::head)};
    columns_.clear();
    std::span<const ir::Word> rest = outcome;
    for (const bool is_list : is_list_) {
      const auto length = static_cast<std::size_t>(is_list ? rest.front() : 0);
      piece_.push_back(is_list ? 0 : rest.front());
      if (is_list) {
        columns_.push_back(rest.subspan(1, length));
      }
      rest = rest.subspan(1 + length);
    }
    tally.add(piece_, count);
    for (std::size_t row = 0; keep_ == Keep::head_and_rows && row < columns_.front().size(); ++row) {
      tally.add(row_less(row, Portion::row_less_last, columns_.size() - 1), count);
      tally.add(row_less(row, Portion::row_less_next_to_last, columns_.size() - 2), count);
    }
  }

  const Words& row_less(std::size_t row, Portion portion, std::size_t zeroed_column) {
    piece_ = {static_cast<ir::Word>(row), static_cast<ir::Word>(portion)};
    std::size_t column = 0;
    for (const bool is_list : is_list_) {
      piece_.push_back(is_list ? 1 : 0);
      if (is_list) {
        piece_.push_back(column == zeroed_column ? 0 : columns_[column][row]);
        ++column;
      }
    }
    return piece_;
  }

  Keep keep_;
  const std::vector<bool>& is_list_;
  std::unique_ptr<sample::Worker> worker_;
  Words piece_;
  std::vector<std::span<const ir::Word>> columns_;
};

class KeepingEngine : public sample::Engine {
 public:
  KeepingEngine(Keep keep, const ir::Program& program, std::unique_ptr<sample::Engine> engine)
      : Engine(engine->limits), keep_(keep), engine_(std::move(engine)) {
    for (const ir::VariableId result : program[program.entry].results) {
      is_list_.push_back(program[result].storage != ir::Storage::word);
    }
  }

  std::unique_ptr<sample::Worker> make_worker() const override {
    return std::make_unique<KeepingWorker>(keep_, is_list_, engine_->make_worker());
  }

 private:
  Keep keep_;
  std::unique_ptr<sample::Engine> engine_;
  std::vector<bool> is_list_;  // By result.
};

}  // namespace

std::unique_ptr<sample::Engine> keeping(Keep keep, const ir::Program& program, std::unique_ptr<sample::Engine> engine) {
  if (keep == Keep::whole) {
    return engine;
  }
  return std::make_unique<KeepingEngine>(keep, program, std::move(engine));
}

}  // namespace drillbook::ask
