// Keeps every rank busy with a round's lots. Rank 0's own lots run on another thread, so that it is always free to
// answer the rest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <optional>
#include <vector>

#include "tools/cluster/orders.h"
#include "tools/cluster/pace.h"
#include "tools/cluster/round.h"
#include "tools/cluster/team.h"

namespace drillbook::cluster {

using OwnWork = std::function<Reply(const Lot&)>;

class Shift {
 public:
  /// There may be no team.
  Shift(Team* team, Round& round, const sample::Job& job, OwnWork own_work);
  /// Waits for lots that are still out, so that no reply is left for a later round to find.
  ~Shift();
  Shift(const Shift&) = delete;
  Shift& operator=(const Shift&) = delete;

  /// Gives work to the idle and waits a moment for replies. False once there is nothing to give or to wait for.
  /// Throws what a rank threw.
  bool go_on();

 private:
  struct Rank {
    Pace pace;
    std::optional<std::size_t> lot;
    std::uint64_t trials = 0;
  };

  void give_lot(std::size_t rank);
  /// Gives the lot that the rank had.
  std::size_t relieve(std::size_t rank);
  void accept(std::size_t rank, std::size_t lot, Reply reply);
  bool is_any_busy(std::size_t from_rank) const;

  Team* team_;
  Round& round_;
  const sample::Job& job_;
  OwnWork own_work_;
  std::vector<Rank> ranks_;
  std::future<Reply> own_reply_;  // Last, so that it is waited for while all else still stands.
};

}  // namespace drillbook::cluster
