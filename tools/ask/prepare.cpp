#include "tools/ask/prepare.h"

#include <stdexcept>
#include <string>
#include <utility>

#include "compiler/optimise/optimise.h"
#include "runtime/ir/verify.h"

namespace drillbook::ask {
namespace {

void require_sound_from(const ir::Program& program, const std::string& maker) {
  if (const auto defect = ir::verify(program)) {
    throw std::logic_error(maker + " made a defective program (" + *defect + ")");
  }
}

}  // namespace

void require_sound(const ir::Program& program) { require_sound_from(program, "the compiler"); }

ir::Program optimised(ir::Program program, const Limits& limits) {
  require_sound(program);
  program = optimise(std::move(program), limits);
  require_sound_from(program, "the optimiser");
  return program;
}

}  // namespace drillbook::ask
