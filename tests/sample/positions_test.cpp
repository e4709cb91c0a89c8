// No engine reads or writes outside a list, whatever position it is given.
#include <catch2/catch.hpp>
#include <cstdint>
#include <vector>

#include "compiler/jit/jit.h"
#include "runtime/ir/verify.h"
#include "tests/sample/same_samples.h"
#include "tests/sample/sketch.h"

namespace drillbook::tests {
namespace {

enum class ListAccess : std::uint8_t { get, get_constant, set, slice_from, slice_to };

/// One trial in a hundred uses the stray position in a list of three, and the others use position 1.
const Program& straying_to(Sketch& s, Word stray, ListAccess access) {
  const VariableId list = s.list();
  const VariableId position = s.word();
  const VariableId strays = s.word();
  const VariableId item = s.word();
  Block body{{MakeList{list, {10, 11, 12}}},
             {sum_of(strays, 1, 100)},
             {Compute{strays, Operator::equal, strays, 100}},
             {Copy{position, 1}},
             {If{strays, {{Copy{position, stray}}}}}};
  switch (access) {
    case ListAccess::get: body.push_back({Get{item, list, position}}); break;
    case ListAccess::get_constant: body.push_back({Get{item, s.constant({10, 11, 12}), position}}); break;
    case ListAccess::set: body.push_back({Set{list, position, 7}}); break;
    case ListAccess::slice_from: body.push_back({Slice{list, list, position, 3}}); break;
    case ListAccess::slice_to: body.push_back({Slice{list, list, 0, position}}); break;
  }
  if (access != ListAccess::get && access != ListAccess::get_constant) {
    body.push_back({Get{item, list, 0}});
  }
  return s.entry({item}, body);
}

TEST_CASE("A position outside a list is a fault in every engine") {
  const ListAccess access = GENERATE(ListAccess::get, ListAccess::get_constant, ListAccess::set, ListAccess::slice_from,
                                     ListAccess::slice_to);
  const bool is_slice = access == ListAccess::slice_from || access == ListAccess::slice_to;
  // 2^32 + 1 would pass for 1 in a lane of 32 bits.
  for (const Word stray : Words{-1, is_slice ? 4 : 3, (Word{1} << 32) + 1, smallest_word, largest_word}) {
    CAPTURE(access, stray);
    Sketch s;
    const Program& program = straying_to(s, stray, access);
    REQUIRE_THAT(verify(program).value_or(""), Catch::Equals(""));
    const Limits limits;
    const sample::Job job{.trials = 40'000, .seed = 3, .threads = 1};
    const sample::Samples expected = run_trials(*sample::interpreting_engine(program, limits), job);
    CHECK(expected.fault.value_or(Fault{}).kind == Kind::outside_list);
    std::vector<unsigned> widths = lane_widths();
    widths.push_back(0);
    for (const unsigned width : widths) {
      CAPTURE(width);
      const jit::Compiled compiled = jit::compile(program, limits, {.most_lanes = width, .lanes_at_once = true});
      CHECK((width == 0 || compiled.why_no_lanes.empty()));
      require_same(run_trials(*compiled.engine, job), expected);
    }
  }
}

}  // namespace
}  // namespace drillbook::tests
