// Generated rules that read hands in every way, solved face by face and checked against plain enumeration.
#include <fmt/format.h>
#include <unistd.h>

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "compiler/driver/compilation.h"
#include "compiler/optimise/optimise.h"
#include "runtime/exact/enumerate.h"
#include "runtime/exact/face_by_face.h"

namespace drillbook {
namespace {

/// Fills in a pattern, in which each capital letter stands for a part chosen at random.
class HandRules {
 public:
  explicit HandRules(std::uint64_t seed) : random_(seed) {}

  std::string ruleset() {
    return fill(R"(ruleset hands "hands"
die odd = [-2, 0, 1, 1, 3, 4, 5, 7, 9]
procedure first_below(hand: pool, limit: int) -> int {
  for die in hand {
    if die < limit { return die }
  }
  return 0
}
procedure play(a: pool, b: pool) -> [int] {
  var x = 0
  var y = 1
  var kept = [2]
S
S
S
  return R
}
question "q": play(H))",
                3);
  }

 private:
  using Patterns = std::vector<std::string>;

  std::string fill(const std::string& pattern, int depth) {
    std::string text;
    for (const char letter : pattern) {
      if (letter < 'A' || letter > 'Z') {
        text += letter;
        continue;
      }
      const Patterns choices = patterns(letter, depth > 0);
      const std::string& choice = choices[random_() % choices.size()];
      const std::string name = fmt::format("v{}", names_++);
      text += fill(fmt::format(fmt::runtime(choice), fmt::arg("v", name)), depth - 1);
    }
    return text;
  }

  static Patterns patterns(char letter, bool may_nest) {
    switch (letter) {
      case 'H':  // Each first hand has just enough ways to fall.
        return {"3d8, 2d2",
                "2d14, d5",
                "2d14, 2d3",
                "4d6, d1",
                "3d(odd), d2",
                "d2, 3d8",
                "2d14, 0d6",
                "2d14.reroll(== 1), d2",
                "3d8.highest(2), d3",
                "(d2 + 1)d8, d2",
                "2d14.compound(== 14, depth: 1), d2",
                "2d14.explode(== 14, depth: 1), d3",
                "3d8.reroll(< 3, at_most: 1), d2",
                "2d14, d3.explode(>= 2, depth: 2)",
                "2d14, (d3 - 1)d2",
                "2d14, 1d(d3)",
                "2d14, (2d2.count(== 2))d2"};
      case 'K': return {"0", "1", "2", "3", "5", "7"};
      case 'O': return {"<", "<=", "==", "!=", ">", ">="};
      case 'R': return {"[x, y]", "[x + y]", "[x, N]", "kept + [x]"};
      case 'P':
        return may_nest ? Patterns{"a", "a", "b", "P.highest(N)", "P.lowest(N)", "a.lowest(K)", "(if C then P else P)"}
                        : Patterns{"a", "a", "b"};
      case 'L':
        return may_nest ? Patterns{"P.sorted", "kept", "L.where(O N)", "L.map({v}: {v} mod 3)", "(L + L)", "L.sorted"}
                        : Patterns{"a.sorted", "b.sorted", "kept"};
      case 'C': return may_nest ? Patterns{"N O N", "(C and C)", "(C or C)", "L.any(O N)"} : Patterns{"N O N"};
      case 'N':
        return may_nest ? Patterns{"x",
                                   "y",
                                   "P.count(O N)",
                                   "P.sum",
                                   "P.size",
                                   "P.score(it mod 3)",
                                   "L.size",
                                   "L.sum",
                                   "L.count(O N)",
                                   "L.max.otherwise(K)",
                                   "L.last.otherwise(K)",
                                   "(N + N)",
                                   "(N - N)",
                                   "(N * N)",
                                   "min(N, N)",
                                   "max(N, N)",
                                   "(N mod (1 + abs(N)))",
                                   "round_up(N / 3)",
                                   "(if C then N else N)",
                                   "first_below(P, N)"}
                        : Patterns{"x", "y", "K", "a.sorted[1]", "a.sorted[2]", "a.count(O K)", "b.sum"};
      default: return statements(may_nest);
    }
  }

  static Patterns statements(bool may_nest) {
    Patterns choices{"x += N", "y = N", "x = max(x, N)", "y -= N", "kept.add(N)", "kept.remove(N)"};
    if (may_nest) {
      choices.insert(choices.end(), {"if C {{\nS\n}}", "if C {{\nS\n}} else {{\nS\n}}", "if C {{\nreturn R\n}}",
                                     "for {v} in P {{\nif {v} O N {{\nS\n}}\n}}", "for {v} in L {{\ny = {v} - y\nS\n}}",
                                     "var {v} = min(N, 3)\nwhile {v} > 0 {{\n{v} -= 1\nS\n}}", "if C {{\nx += d2\n}}",
                                     "y += (min(N, 2))d2", "if C {{\ny = L[N]\n}}", "if C {{\nx = 7 mod N\n}}"});
    }
    return choices;
  }

  std::mt19937_64 random_;
  int names_ = 0;
};

ir::Program lower_hands(const std::string& source) {
  const auto file = std::filesystem::temp_directory_path() / fmt::format("drillbook_hands_{}.drill", getpid());
  std::ofstream(file) << source;
  Compilation compilation;
  const bool is_loaded = compilation.load({.rules = file.string()});
  std::filesystem::remove(file);
  REQUIRE(is_loaded);
  return compilation.lower_question(0, Narration::off).value().program;
}

/// Whether the program's first draw is.
bool is_solved_by_faces(const ir::Program& program) {
  dice::Budget budget(exact::quick_work, Limits().solver_bytes);
  exact::Walker walker(program, {}, budget);
  exact::FaceByFace<double> by_faces(walker, budget);
  const exact::Place& first = walker.walk();
  const Words state = walker.save(first);
  return first.kind == exact::Place::Kind::draw && by_faces.suits(first) &&
         by_faces.expand(first, state, [](const exact::Place&, Words&, double) {});
}

void require_same_odds(const ir::Program& program, const exact::Outcomes<mpq_class>& expected) {
  REQUIRE(std::get<0>(exact::solve<mpq_class>(program, {})) == expected);
  const auto rounded = std::get<0>(exact::solve<double>(program, {}));
  REQUIRE(rounded.size() == expected.size());
  for (const auto& [outcome, chance] : expected) {
    REQUIRE(rounded.at(outcome) == Approx(chance.get_d()).epsilon(1e-12));
  }
}

TEST_CASE("Hands solved face by face agree with enumeration") {
  constexpr std::uint64_t rulesets = 200;
  std::uint64_t by_faces = 0;
  for (std::uint64_t seed = 0; seed < rulesets; ++seed) {
    const std::string source = HandRules(seed).ruleset();
    INFO("seed " << seed << "\n" << source);
    const ir::Program plain = lower_hands(source);
    const auto expected = exact::enumerate(plain, {}, {}, 200'000);
    const auto* fault = std::get_if<Fault>(&expected);
    if (fault != nullptr && fault->kind == Fault::Kind::too_many_states) {
      continue;
    }
    for (const ir::Program& program : {plain, optimise(plain, {})}) {
      if (fault != nullptr) {
        REQUIRE(std::holds_alternative<Fault>(exact::solve<mpq_class>(program, {})));
      } else {
        require_same_odds(program, std::get<0>(expected));
        by_faces += is_solved_by_faces(program) ? 1 : 0;
      }
    }
  }
  CHECK(by_faces > rulesets / 2);
}

}  // namespace
}  // namespace drillbook
