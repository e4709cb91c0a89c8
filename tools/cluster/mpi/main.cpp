// drillbook-mpi. Rank 0 is the ordinary program with a team to call on, and the other ranks are its hands.
#include <mpi.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <thread>
#include <vector>

#include "tools/cli/process.h"
#include "tools/cli/run.h"
#include "tools/cli/session.h"
#include "tools/cluster/checkpoint.h"
#include "tools/cluster/hand.h"

namespace drillbook::cluster {
namespace {

/// MPI's default is to end every rank on any failure of its own, so no call here needs checking.
class MpiTeam : public Team {
 public:
  MpiTeam() {
    int granted = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine = MPI_COMM_NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &neighbours_);
    MPI_Comm_free(&machine);
  }

  bool leads() const { return rank_ == 0; }

  /// Every rank must call this.
  static bool is_one_release() {
    const long digest = digest_of(DRILLBOOK_VERSION);
    std::array<long, 2> extremes{digest, -digest};
    MPI_Allreduce(MPI_IN_PLACE, extremes.data(), 2, MPI_LONG, MPI_MAX, MPI_COMM_WORLD);
    return extremes[0] == -extremes[1];
  }

  std::size_t size() const override { return static_cast<std::size_t>(size_); }

  unsigned cores() const override {
    const unsigned share = std::thread::hardware_concurrency() / static_cast<unsigned>(neighbours_);
    return std::clamp(share, 1U, sample::usable_cores());
  }

  void send(std::size_t rank, const std::string& bytes) override {
    MPI_Send(bytes.data(), length_of(bytes), MPI_BYTE, static_cast<int>(rank), tag, MPI_COMM_WORLD);
  }

  void send_to_all(const std::string& bytes) override {
    std::vector<MPI_Request> requests(size() - 1);
    for (int rank = 1; rank < size_; ++rank) {
      MPI_Isend(bytes.data(), length_of(bytes), MPI_BYTE, rank, tag, MPI_COMM_WORLD, &requests[rank - 1]);
    }
    MPI_Waitall(size_ - 1, requests.data(), MPI_STATUSES_IGNORE);
  }

  std::optional<Letter> poll() override {
    int has_come = 0;
    MPI_Status status{};
    // The first probe may only fetch a letter in, for the next to find.
    for (int probe = 0; probe < 2 && has_come == 0; ++probe) {
      MPI_Iprobe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &has_come, &status);
    }
    if (has_come == 0) {
      return std::nullopt;
    }
    int length = 0;
    MPI_Get_count(&status, MPI_BYTE, &length);
    Letter letter{static_cast<std::size_t>(status.MPI_SOURCE), std::string(static_cast<std::size_t>(length), '\0')};
    MPI_Recv(letter.bytes.data(), length, MPI_BYTE, status.MPI_SOURCE, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return letter;
  }

 private:
  static constexpr int tag = 0;

  static int length_of(const std::string& bytes) {
    if (bytes.size() > INT_MAX) {
      throw std::bad_alloc();
    }
    return static_cast<int>(bytes.size());
  }

  int rank_ = 0;
  int size_ = 1;
  int neighbours_ = 1;  // Ranks on this machine, itself among them.
};

/// The other ranks always succeed, so that mpirun gives the status of rank 0.
int play_part(MpiTeam& team, const std::vector<std::string>& words) {
  const bool is_one_release = MpiTeam::is_one_release();
  if (!team.leads()) {
    if (is_one_release) {
      serve_as_hand(team);
    }
    return 0;
  }
  if (!is_one_release) {
    std::fputs("drillbook: error: the ranks are different releases. Install the same one on every machine.\n", stderr);
    return static_cast<int>(cli::Status::faulty_input);
  }
  const int status = cli::run(words, &team);
  dismiss(team);
  return status;
}

}  // namespace
}  // namespace drillbook::cluster

int main(int count, char** words) {
  // mpirun gives each rank a terminal, even when its own output goes to a file.
  setenv("NO_COLOR", "1", 1);
  return drillbook::cli::run_process([&] {
    drillbook::cluster::MpiTeam team;
    const int status = play_part(team, {words + 1, words + count});
    MPI_Finalize();
    return status;
  });
}
