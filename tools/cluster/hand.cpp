#include "tools/cluster/hand.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <new>
#include <thread>
#include <utility>

#include "compiler/jit/jit.h"
#include "runtime/sample/interpreter.h"
#include "tools/ask/prepare.h"
#include "tools/ask/rig.h"
#include "tools/sweep/solving.h"

namespace drillbook::cluster {
namespace {

// MPI's own waiting spins, which would take a core from whatever shares the machine.
constexpr std::chrono::microseconds shortest_nap{50};
constexpr std::chrono::microseconds longest_nap{2000};

Reply reply_after(const std::function<void(Reply&)>& work) {
  Reply reply;
  const auto start = std::chrono::steady_clock::now();
  try {
    work(reply);
  } catch (const std::bad_alloc&) {
    reply = {.is_out_of_memory = true};
  } catch (const std::exception& error) {
    reply = {.defect = error.what()};
  }
  reply.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return reply;
}

template <class Finding>
ask::Parts<Finding> parts_of(const Lot& lot, Reply& reply) {
  reply.findings.resize(lot.pieces.size());
  return {lot.pieces.size(), [&lot](std::size_t piece) { return lot.pieces[piece]; },
          [&reply](std::size_t piece, const Finding& finding) {
            reply.findings[piece] = ir::serialised(finding);
            return true;
          }};
}

std::string await_order(Team& team) {
  for (auto nap = shortest_nap;; nap = std::min(longest_nap, nap + nap / 4)) {
    if (auto letter = team.poll()) {
      return std::move(letter->bytes);
    }
    std::this_thread::sleep_for(nap);
  }
}

/// Every engine gives the same counts, so it does not matter if this machine's JIT refuses.
std::unique_ptr<sample::Engine> engine_for(const Sampled& sampled) {
  const auto& [program, limits, wanted, keep, expected_trials] = sampled;
  ask::require_sound(program);
  std::unique_ptr<sample::Engine> engine =
      wanted == ask::Engine::jit ? jit::compile(program, limits, {.expected_trials = expected_trials}).engine : nullptr;
  return ask::keeping(keep, program, engine ? std::move(engine) : sample::interpreting_engine(program, limits));
}

}  // namespace

Reply sample_lot(const sample::Engine& engine, const Lot& lot) {
  return reply_after([&](Reply& reply) {
    ask::Rig{engine}.run({.seed = lot.seed, .threads = lot.threads}, parts_of<sample::Samples>(lot, reply));
  });
}

Reply solve_lot(const ask::Puzzle& puzzle, const Lot& lot) {
  return reply_after(
      [&](Reply& reply) { sweep::solve_parts(puzzle, {.threads = lot.threads}, parts_of<ask::Solved>(lot, reply)); });
}

void serve_as_hand(Team& team) {
  Order standing;
  std::unique_ptr<sample::Engine> engine;
  Reply unready;  // Why a standing order to sample has no engine.
  while (true) {
    auto order = ir::deserialised<Order>(await_order(team));
    if (std::holds_alternative<Dismissal>(order)) {
      return;
    }
    if (auto* lot = std::get_if<Lot>(&order)) {
      lot->threads = lot->threads != 0 ? lot->threads : team.cores();
      if (const auto* puzzle = std::get_if<ask::Puzzle>(&standing)) {
        team.send(0, ir::serialised(solve_lot(*puzzle, *lot)));
      } else {
        team.send(0, ir::serialised(engine ? sample_lot(*engine, *lot) : unready));
      }
      continue;
    }
    engine.reset();
    standing = std::move(order);
    if (const auto* sampled = std::get_if<Sampled>(&standing)) {
      unready = reply_after([&](Reply& /*reply*/) { engine = engine_for(*sampled); });
    }
  }
}

void dismiss(Team& team) { team.send_to_all(ir::serialised(Order(Dismissal()))); }

}  // namespace drillbook::cluster
