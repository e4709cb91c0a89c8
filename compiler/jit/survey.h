// What must be known of the whole program before any one function is translated.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/sample/code.h"

namespace drillbook::jit {

struct Survey {
  std::vector<std::size_t> functions;  // Those that the entry reaches, itself first.
  std::vector<bool> is_target;         // By address: whether anything jumps there.
  std::vector<bool> in_register;       // By slot: words that no other function sees and that outlive no call.
  std::size_t op_count = 0;
  bool needs_interpreter = false;
};

Survey survey(const sample::Code& code);

}  // namespace drillbook::jit
