#include "compiler/jit/share_out.h"

#include <algorithm>
#include <functional>
#include <thread>

namespace drillbook::jit {

std::vector<std::vector<std::size_t>> share_out(const sample::Code& code, const Survey& survey) {
  constexpr std::size_t fewest_ops_in_a_part = 2'000;
  const std::size_t worthwhile = std::min(survey.op_count / fewest_ops_in_a_part, survey.functions.size());
  const std::size_t count =
      worthwhile < 2 ? 1 : std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, worthwhile);

  const auto size = [&](std::size_t function) { return code.routines[function].end - code.routines[function].begin; };
  std::vector<std::size_t> largest_first = survey.functions;
  std::ranges::stable_sort(largest_first, std::greater(), size);
  std::vector<std::vector<std::size_t>> parts(count);
  std::vector<std::size_t> loads(count);
  for (const std::size_t function : largest_first) {
    const auto lightest = static_cast<std::size_t>(std::ranges::min_element(loads) - loads.begin());
    parts[lightest].push_back(function);
    loads[lightest] += size(function);
  }
  return parts;
}

}  // namespace drillbook::jit
