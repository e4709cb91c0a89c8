// The walker and the caches that last for one whole solution.
#pragma once

#include <cstdint>
#include <map>

#include "runtime/exact/draws.h"
#include "runtime/exact/face_by_face.h"
#include "runtime/exact/shortcuts.h"
#include "runtime/exact/solver.h"
#include "runtime/exact/walker.h"

namespace drillbook::exact {

/// Looking for proof that a loop is endless starts after this much work, and takes about an eighth of the rest.
inline constexpr std::int64_t work_between_probes = 400'000;
inline constexpr std::int64_t work_per_probe_work = 8;

/// What a solver has in common with those that it starts to work out passages.
template <class Number>
struct Workshop {
  Workshop(const ir::Program& program, const Limits& limits, Budget& budget, Progress& progress, ir::Site& site)
      : budget(budget),
        progress(progress),
        site(site),
        walker(program, limits, budget),
        draws(budget),
        face_by_face(walker, budget),
        shortcuts(walker, budget) {}

  Budget& budget;
  Progress& progress;
  ir::Site& site;  // To blame if the budget runs out.
  Walker walker;
  Draws<Number> draws;
  FaceByFace<Number> face_by_face;
  Shortcuts<Number> shortcuts;
  std::map<const Place*, bool> repeats;  // For counted turns: whether to try a Repetition.
  bool has_gone_face_by_face = false;
  std::int64_t next_probe = work_between_probes;  // Work spent.
};

}  // namespace drillbook::exact
