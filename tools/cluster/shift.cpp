#include "tools/cluster/shift.h"

#include <algorithm>
#include <chrono>
#include <new>
#include <stdexcept>
#include <thread>
#include <utility>

namespace drillbook::cluster {
namespace {

constexpr std::chrono::microseconds between_polls{1000};

}  // namespace

Shift::Shift(Team* team, Round& round, const sample::Job& job, OwnWork own_work)
    : team_(team),
      round_(round),
      job_(job),
      own_work_(std::move(own_work)),
      ranks_(team != nullptr ? team->size() : 1) {}

Shift::~Shift() {
  while (is_any_busy(1)) {
    if (const auto letter = team_->poll()) {
      relieve(letter->sender);
    } else {
      std::this_thread::sleep_for(between_polls);
    }
  }
}

bool Shift::go_on() {
  const bool is_stopped = job_.stop != nullptr && *job_.stop;
  for (std::size_t rank = 0; rank < ranks_.size() && round_.can_cut() && !is_stopped; ++rank) {
    if (!ranks_[rank].lot) {
      give_lot(rank);
    }
  }
  if (!is_any_busy(0)) {
    return false;
  }
  const auto letter = team_ != nullptr ? team_->poll() : std::nullopt;
  const auto patience = letter ? std::chrono::microseconds(0) : between_polls;
  if (letter) {
    const std::size_t lot = relieve(letter->sender);
    accept(letter->sender, lot, ir::deserialised<Reply>(letter->bytes));
  }
  if (!own_reply_.valid()) {
    std::this_thread::sleep_for(patience);
  } else if (own_reply_.wait_for(patience) == std::future_status::ready) {
    const std::size_t lot = relieve(0);
    accept(0, lot, own_reply_.get());
  }
  return true;
}

void Shift::give_lot(std::size_t rank) {
  Round::Cut cut = round_.cut(ranks_[rank].pace.next(round_.trials_uncut(), ranks_.size()));
  ranks_[rank].trials = 0;
  for (const ask::Part& piece : cut.pieces) {
    ranks_[rank].trials += piece.trials;
  }
  Lot lot{job_.seed, job_.threads, std::move(cut.pieces)};
  if (rank != 0) {
    team_->send(rank, ir::serialised(Order(std::move(lot))));
  } else {
    lot.threads = lot.threads == 0 && team_ != nullptr ? team_->cores() : lot.threads;
    own_reply_ = std::async(std::launch::async, own_work_, std::move(lot));
  }
  ranks_[rank].lot = cut.number;
}

std::size_t Shift::relieve(std::size_t rank) { return *std::exchange(ranks_[rank].lot, std::nullopt); }

void Shift::accept(std::size_t rank, std::size_t lot, Reply reply) {
  if (reply.is_out_of_memory) {
    throw std::bad_alloc();
  }
  if (reply.defect) {
    throw std::runtime_error(*reply.defect);
  }
  ranks_[rank].pace.learn(ranks_[rank].trials, reply.seconds);
  round_.hand_in(lot, std::move(reply.findings));
}

bool Shift::is_any_busy(std::size_t from_rank) const {
  return std::any_of(ranks_.begin() + static_cast<std::ptrdiff_t>(from_rank), ranks_.end(),
                     [](const Rank& rank) { return rank.lot.has_value(); });
}

}  // namespace drillbook::cluster
