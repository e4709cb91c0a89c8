#include "tools/cluster/round.h"

#include <algorithm>
#include <utility>

#include "runtime/ir/serialise.h"

namespace drillbook::cluster {
namespace {

/// A grid's cells can turn from quick to slow, and one rank must not then be left holding thousands.
constexpr std::size_t most_pieces = 256;

}  // namespace

Round::Round(ask::Parts<std::string> parts, std::int64_t most_bytes, RoundRecord* record)
    : parts_(std::move(parts)), most_bytes_(most_bytes), record_(record) {
  for (std::size_t part = 0; part < parts_.count; ++part) {
    all_trials_ += static_cast<double>(parts_.at(part).trials);
    trials_before_part_.push_back(all_trials_);
  }
  if (record_ == nullptr) {
    return;
  }
  while (uncounted_.part < std::min(parts_.count, record_->findings.size())) {
    pass_on(record_->findings[uncounted_.part]);
  }
  add_to_tally(record_->begun);
  uncut_ = uncounted_;
}

bool Round::can_cut() const { return uncut_.part < parts_.count && bytes_held_up_ <= most_bytes_; }

Round::Cut Round::cut(std::uint64_t trials) {
  Cut cut{cuts_++};
  Out& out = out_[cut.number];
  while (trials > 0 && uncut_.part < parts_.count && cut.pieces.size() < most_pieces) {
    ask::Part part = parts_.at(uncut_.part);
    const std::uint64_t left = part.trials - uncut_.trial;
    const std::uint64_t taken = std::min(trials, left);
    cut.pieces.push_back({std::move(part.inputs), part.first_trial + uncut_.trial, taken});
    out.pieces.push_back({uncut_.part, taken});
    uncut_ = taken == left ? Place{uncut_.part + 1} : Place{uncut_.part, uncut_.trial + taken};
    trials -= taken;
  }
  return cut;
}

void Round::hand_in(std::size_t number, std::vector<std::string> findings) {
  Out& back = out_.at(number);
  back.is_back = true;
  for (std::size_t piece = 0; piece < back.pieces.size(); ++piece) {
    bytes_held_up_ += std::ssize(findings.at(piece));
    back.pieces[piece].finding = std::move(findings[piece]);
  }
  for (auto first = out_.begin(); first != out_.end() && first->second.is_back; first = out_.erase(first)) {
    for (Piece& piece : first->second.pieces) {
      bytes_held_up_ -= std::ssize(piece.finding);
      count(std::move(piece));
    }
  }
}

void Round::note() { record_->begun = {sample::Tally(tally_).take_sorted(), uncounted_.trial}; }

void Round::break_off() {
  if (uncounted_.trial > 0) {
    const sample::Samples samples{tally_.take_sorted(), uncounted_.trial, Fault{Fault::Kind::interrupted}};
    parts_.take(uncounted_.part, ir::serialised(samples));
  }
}

double Round::trials_before(Place place) const {
  return trials_before_part_[place.part] + static_cast<double>(place.trial);
}

void Round::count(Piece piece) {
  if (piece.part != uncounted_.part) {
    return;  // An earlier fault has ended its part.
  }
  const std::uint64_t trials = parts_.at(piece.part).trials;
  if (piece.trials == trials) {
    finish_part(std::move(piece.finding));
    return;
  }
  const auto samples = ir::deserialised<sample::Samples>(piece.finding);
  add_to_tally(samples);
  if (samples.fault) {
    finish_part(std::move(piece.finding));
  } else if (tally_.bytes() > most_bytes_) {
    finish_part(ir::serialised(sample::Samples{.fault = Fault{Fault::Kind::too_much_memory}}));
  } else if (uncounted_.trial == trials) {
    finish_part(ir::serialised(sample::Samples{tally_.take_sorted(), trials}));
  }
}

void Round::finish_part(std::string finding) {
  tally_ = {};
  if (record_ != nullptr) {
    record_->findings.push_back(finding);
  }
  pass_on(std::move(finding));
}

void Round::pass_on(std::string finding) {
  const bool wants_more = parts_.take(uncounted_.part, std::move(finding));
  uncounted_ = {wants_more ? uncounted_.part + 1 : parts_.count};
  if (uncut_.part < uncounted_.part) {
    uncut_ = uncounted_;
  }
}

void Round::add_to_tally(const sample::Samples& samples) {
  for (const auto& [outcome, count] : samples.outcomes) {
    tally_.add(outcome, count);
  }
  uncounted_.trial += samples.trials;
}

}  // namespace drillbook::cluster
