// Programs on which a careless optimiser would never finish.
#include <pthread.h>

#include <functional>

#include "tests/optimise/support.h"

namespace drillbook::testing {
namespace {

using enum Operator;

/// Moves where a braced list would copy.
template <class... Instructions>
Block block_of(Instructions... instructions) {
  Block block;
  (block.push_back(std::move(instructions)), ...);
  return block;
}

/// The compiler runs on a large stack. `work` must not throw.
void on_large_stack(std::function<void()> work) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{256} << 20);
  const auto run = [](void* job) -> void* {
    (*static_cast<std::function<void()>*>(job))();
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

TEST_CASE("A call tree that doubles sixty times keeps its calls") {
  Sample s;
  const auto leaf = s.word();
  FunctionId below = s.function({}, {leaf}, {die(leaf, 6)});
  for (int level = 0; level < 60; ++level) {
    const auto [a, b] = std::tuple(s.word(), s.word());
    below = s.function({}, {a}, {{Call{below, {}, {a}}}, {Call{below, {}, {b}}}, compute(a, a, maximum, b)});
  }
  s.program.entry = below;
  REQUIRE(size_of(s.optimised_unchecked()) < 5 * size_of(s.program));
}

TEST_CASE("Two hundred nested loops are still optimised") {
  Sample s;
  const auto [p, x, sum, n] = std::tuple(s.pool(), s.word(), s.word(), s.word());
  Block body{roll_pool(p, 2, 6), total(x, p), increase(sum, x)};
  for (unsigned label = 1; label <= 200; ++label) {
    body = block_of(count(label, s.word(), label % 2 == 0 ? Operand(n) : 2, std::move(body)));
  }
  body.insert(body.begin(), {die(n, 2), copy(sum, 0)});
  s.entry({sum}, body);
  REQUIRE(has_only_words(s.optimised_unchecked()));
}

TEST_CASE("Ten thousand else-ifs or early exits are still optimised") {
  const bool exits_early = GENERATE(false, true);
  bool is_sound = false;
  on_large_stack([&] {
    Sample s;
    const auto [p, x, y] = std::tuple(s.pool(), s.word(), s.word());
    Block body{copy(y, 0)};
    for (Word i = 1; i <= 10'000; ++i) {
      const auto is_it = s.word();
      if (exits_early) {
        body.insert(body.end(), {compute(is_it, x, equal, 2 * i), when(is_it, {copy(y, i), leave(1)})});
      } else {
        body = block_of(compute(is_it, x, equal, 2 * i), when(is_it, {copy(y, i)}, std::move(body)));
      }
    }
    s.program.entry = s.function(
        {}, {y}, block_of(roll_pool(p, 1, 30'000), total(x, p), Instruction{Scope{Label{1}, std::move(body)}}));
    const Program result = optimise(s.program, s.limits);
    is_sound = !verify(result) && has_only_words(result);
  });
  REQUIRE(is_sound);
}

}  // namespace
}  // namespace drillbook::testing
