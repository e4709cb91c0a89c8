#include "tools/ask/saved.h"

#include "tools/ask/prepare.h"

namespace drillbook::ask {

void lower_all_saved(Compilation& compilation, const std::function<void(const ir::Program&)>& show) {
  const auto inspect = [&](const std::optional<Lowered>& lowered) {
    if (!lowered) {
      return;
    }
    if (show) {
      show(lowered->program);
    }
    require_sound(lowered->program);
  };
  for (std::size_t number = 0, count = compilation.questions().size(); number < count; ++number) {
    inspect(compilation.lower_question(number, Narration::off));
  }
  for (std::size_t number = 0, count = compilation.examples().size(); number < count; ++number) {
    inspect(compilation.lower_example(number));
  }
}

}  // namespace drillbook::ask
