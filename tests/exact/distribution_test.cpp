#include "runtime/dice/distribution.h"

#include <cmath>
#include <numeric>

#include "runtime/ir/walk.h"
#include "tests/exact/builder.h"

namespace drillbook::testing {
namespace {

/// About ten milliseconds.
constexpr std::int64_t little_work = 4'000'000;

template <class Number>
std::optional<dice::Distribution<Number>> distribution(std::vector<Step> steps, const std::vector<Scoring>& scorings,
                                                       std::int64_t budget = little_work) {
  Draw draw{{}, std::move(steps)};
  for (const Scoring& scoring : scorings) {
    draw.totals.push_back({{}, scoring});
  }
  Words operands;
  for_each_draw_operand(draw, [&](Operand operand) { operands.push_back(operand.literal()); });
  return dice::distribution_of<Number>({}, draw, operands, {}, budget);
}

/// Of one of the totals, having checked that the probabilities add up.
template <class Number>
Number mean(const std::optional<dice::Distribution<Number>>& found, std::size_t which = 0) {
  REQUIRE(found);
  const std::size_t stride = found->totals.size() / found->probabilities.size();
  Number sum = 0;
  Number mass = 0;
  for (std::size_t i = 0; i < found->probabilities.size(); ++i) {
    sum += found->probabilities[i] * static_cast<Number>(found->totals[i * stride + which]);
    mass += found->probabilities[i];
  }
  if constexpr (std::is_same_v<Number, double>) {
    REQUIRE(mass == Approx(1).epsilon(1e-9));
  } else {
    REQUIRE(mass == 1);
  }
  return sum;
}

TEST_CASE("Two dice sum to a triangle") {
  const auto found = distribution<mpq_class>({roll(2, 6)}, {faces()}).value();
  REQUIRE(found.totals.size() == 11);
  for (Word sum = 2; sum <= 12; ++sum) {
    CHECK(found.totals[sum - 2] == sum);
    CHECK(found.probabilities[sum - 2] == ratio(6 - std::abs(sum - 7), 36));
  }
}

TEST_CASE("Common draws take little work") {
  SECTION("100d6") {
    CHECK(mean(distribution<mpq_class>({roll(100, 6)}, {faces()})) == 350);
    const auto nearly = distribution<double>({roll(100, 6)}, {faces()}).value();
    CHECK(nearly.probabilities.front() == Approx(std::pow(6.0, -100)).epsilon(1e-12));
  }
  SECTION("The best ten and the worst twenty of 30d10 make up the whole") {
    CHECK(mean(distribution<mpq_class>({roll(30, 10), highest(10)}, {faces()})) +
              mean(distribution<mpq_class>({roll(30, 10), lowest(20)}, {faces()})) ==
          165);
  }
  SECTION("So do the halves of ten open-ended d10, which average 5.5 * 1.1111 each") {
    const Step open_ended = compound(within(10, 10), 4);
    CHECK(mean(distribution<mpq_class>({roll(10, 10), open_ended, highest(5)}, {faces()})) +
              mean(distribution<mpq_class>({roll(10, 10), open_ended, lowest(5)}, {faces()})) ==
          ratio(55 * 11111, 10000));
  }
  SECTION("40 dice with rerolls and two counts") {
    const auto found = distribution<mpq_class>({roll(40, 6), reroll(within(1, 1))}, {at_least(3), at_least(6)});
    CHECK(mean(found, 0) == 40 * ratio(4 * 7, 36));
    CHECK(mean(found, 1) == 40 * ratio(7, 36));
  }
  SECTION("One reroll among 40 dice adds half a hit unless all hit") {
    CHECK(mean(distribution<mpq_class>({roll(40, 6), reroll(within(1, 3), 1)}, {at_least(4)})) ==
          20 + (1 - ratio(1, power(2, 40))) / 2);
  }
  SECTION("A count of a count of a count") {
    const std::vector steps{roll(200, 6), chain(at_least(3), 6), chain(at_least(4), 6)};
    CHECK(mean(distribution<mpq_class>(steps, {at_least(5)})) == ratio(200, 9));
  }
}

TEST_CASE("Exploding and then keeping does not list the dice left out") {
  const std::vector steps{roll(6, 10), explode(within(10, 10), 3), highest(3)};
  const auto found = distribution<mpq_class>(steps, {faces()}, 10 * little_work).value();
  REQUIRE(found.totals.back() == 30);
  // Three tens come unless two or fewer are rolled on the way to six other faces.
  const mpq_class no_tens = ratio(power(9, 6), power(10, 6));
  CHECK(found.probabilities.back() == 1 - no_tens * (1 + ratio(6, 10) + ratio(21, 100)));
}

TEST_CASE("Huge dice cost nothing when only ranges of faces matter") {
  const auto found =
      distribution<mpq_class>({roll(3, 1'000'000), reroll(within(1, 500'000), 1), highest(1)}, {at_least(500'001)});
  CHECK(mean(found) == ratio(15, 16));
  CHECK(mean(distribution<mpq_class>({roll(1, largest_word)}, {within(1, 1)})) == ratio(1, largest_word));
}

TEST_CASE("Huge pools stay accurate in doubles, and keep the outcomes that underflow") {
  const auto counted = distribution<double>({roll(100'000, 6), chain(at_least(4), 6)}, {at_least(5)});
  CHECK(mean(counted) == Approx(100'000.0 / 6).epsilon(1e-10));
  CHECK(counted->probabilities.size() == 100'001);
  CHECK(counted->probabilities.back() == 0);

  const auto summed = distribution<double>({roll(2'000, 6)}, {faces()}, 20 * little_work);
  CHECK(mean(summed) == Approx(7'000).epsilon(1e-11));
  CHECK(summed->probabilities.size() == 10'001);

  const auto best = distribution<double>({roll(2'000, 6), highest(1)}, {faces()}).value();
  REQUIRE(best.totals == Words{1, 2, 3, 4, 5, 6});
  CHECK(best.probabilities[4] == Approx(std::pow(5.0 / 6, 2'000)).epsilon(1e-10));
}

TEST_CASE("What is too large gives nothing") {
  CHECK(!distribution<mpq_class>({roll(100'000, 6)}, {at_least(4)}));
  CHECK(!distribution<double>({roll(2, 1'000'000)}, {faces()}));
  CHECK(!distribution<double>({roll(1, largest_word)}, {faces()}));
  CHECK(!distribution<double>({roll(largest_word, 6)}, {faces()}));
  CHECK(!distribution<double>({roll(1, 6), explode(at_least(6), largest_word)}, {faces()}));
  CHECK(!distribution<double>({roll(1, 1), compound(at_least(1), largest_word)}, {faces()}));
  CHECK(!distribution<double>({roll(50, 20), explode(at_least(20), 5), highest(25)}, {faces()}));
}

TEST_CASE("A total gives nothing only if it can really overflow") {
  const Scoring huge{Scoring::Kind::listed, {largest_word}, {6}};
  CHECK(!distribution<double>({roll(2, 6)}, {huge}));
  CHECK(distribution<double>({roll(1, 6)}, {huge}).value().totals == Words{0, largest_word});
}

}  // namespace
}  // namespace drillbook::testing
