// The processes of one run, as they see each other. Only mpi/ knows how their letters travel.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace drillbook::cluster {

struct Letter {
  std::size_t sender = 0;
  std::string bytes;
};

/// Rank 0 leads. Letters from one rank to another arrive in order. All calls come from one thread.
class Team {
 public:
  virtual ~Team() = default;

  virtual std::size_t size() const = 0;
  /// This process's share of its machine's cores.
  virtual unsigned cores() const = 0;
  virtual void send(std::size_t rank, const std::string& bytes) = 0;
  /// From rank 0 to every other.
  virtual void send_to_all(const std::string& bytes) = 0;
  /// Never waits for a letter.
  virtual std::optional<Letter> poll() = 0;
};

}  // namespace drillbook::cluster
