#include "compiler/lower/probing.h"

#include <algorithm>
#include <array>

#include "compiler/lower/phases.h"

namespace drillbook::lower {
namespace {

bool is_logical(const Node& node) {
  return node.is_binary(ast::Operator::both) || node.is_binary(ast::Operator::either);
}

/// The parts of a condition whose values a reader would ask for. Each is sure to have been evaluated.
void find_terms(const Node& node, Span whole, std::vector<const Node*>& terms) {
  constexpr std::array operations{Does::binary, Does::convert, Does::wrap,  Does::unwrap,  Does::is_none,
                                  Does::negate, Does::invert,  Does::round, Does::extreme, Does::setting};
  const bool is_operation = std::find(operations.begin(), operations.end(), node.kind) != operations.end();
  if (node.is(Does::literal) || node.is(Does::none) || node.is(Does::list) || node.is(Does::create)) {
    return;
  }
  if (!is_operation && node.span != whole) {
    terms.push_back(&node);
    return;
  }
  const bool evaluates_all = (is_operation && !is_logical(node)) || node.is(Does::call);
  for (std::size_t i = 0; i < node.children.size() && (i == 0 || evaluates_all); ++i) {
    find_terms(node[i], whole, terms);
  }
}

Phrase describe_test(Lowering& l, const Node& test, bool truth) {
  const Unprobed quiet(l);
  std::vector<const Node*> terms;
  find_terms(test, test.span, terms);
  if (test.is(Does::stored) || test.is(Does::call)) {
    std::erase_if(terms, [](const Node* term) { return term->type.is(Is::unit); });  // The heading has named them.
  }
  Phrase phrase{"`" + words_at(l, test.span) + (truth ? "` is true" : "` is false")};
  std::set<std::string> told{""};
  for (const Node* term : terms) {
    if (const std::string words = words_at(l, term->span); told.insert(words).second) {
      phrase.emplace_back((phrase.size() == 1 ? " (" : ", ") + words + " is ");
      phrase.emplace_back(evaluate(l, *term));
    }
  }
  if (phrase.size() > 1) {
    phrase.emplace_back(")");
  }
  return phrase;
}

/// Notes the smallest parts of a condition that gave it this truth.
void blame(Lowering& l, const Probe& skip, const Node& test, bool truth) {
  // The checker spells some single tests, such as `!= none`, as several nodes in one place.
  const bool is_written_so = !test.children.empty() && test[0].span != test.span;
  if (is_written_so && test.is(Does::invert) && !test[0].is(Does::is_none)) {
    blame(l, skip, test[0], !truth);
  } else if (!is_written_so || !is_logical(test)) {
    probe(l, skip, describe_test(l, test, truth));
  } else if (test.is_binary(ast::Operator::both) == truth) {
    blame(l, skip, test[0], truth);
    blame(l, skip, test[1], truth);
  } else {
    const Operand left = [&] {
      const Unprobed quiet(l);
      return evaluate_word(l, test[0]);
    }();
    l.build.when(
        l.build.equal(left, truth ? 1 : 0), [&] { blame(l, skip, test[0], truth); },
        [&] { blame(l, skip, test[1], truth); });
  }
}

void probe_other_role(Lowering& l, const check::Guard& guard, int local) {
  const Value given = l.frame.locals.at(local).value;
  const bool is_optional = given.type.is(Is::optional);
  const Value unit = is_optional ? payload(given) : given;
  std::string wanted;
  for (const int role : guard.roles) {
    wanted += (wanted.empty() ? "" : " or ") + l.model.locals[role].name;
  }
  l.build.when(is_optional ? given.word() : 1, [&] {
    const Operand has = [&] {
      const Unprobed quiet(l);
      return has_rule(l, guard.rule, unit);
    }();
    probe_when(l, has, {Probe::Kind::skips, &guard, Why::other_role},
               {unit, " carries it as " + l.model.locals[local].name + ", and it works only as " + wanted});
  });
}

}  // namespace

bool explains(const Lowering& l) { return l.probes != nullptr && l.probes->purpose == Probes::Purpose::explanation; }

bool measures_coverage(const Lowering& l) { return l.probes != nullptr && !explains(l); }

void probe(Lowering& l, const Probe& meaning, const Phrase& phrase) {
  if (l.probes != nullptr) {
    tell(l, Remark::Kind::report, l.build.span(), explains(l) ? phrase : Phrase());
    l.probes->at[static_cast<ir::Site>(l.lowered.legend.remarks.size() - 1)] = meaning;
  }
}

void probe_when(Lowering& l, Operand condition, const Probe& meaning, const Phrase& phrase) {
  if (l.probes != nullptr) {
    l.build.when(condition, [&] { probe(l, meaning, phrase); });
  }
}

Operand skip_unless(Lowering& l, Operand holds, const check::Guard& guard, Why why) {
  if (l.probes != nullptr) {
    probe_when(l, l.build.invert(holds), {Probe::Kind::skips, &guard, why});
  }
  return holds;
}

Operand skip_unless_true(Lowering& l, Operand holds, const check::Guard& guard, Why why, const Node& condition) {
  if (!explains(l)) {
    return skip_unless(l, holds, guard, why);
  }
  l.build.when(l.build.invert(holds), [&] { blame(l, {Probe::Kind::skips, &guard, why}, condition, false); });
  return holds;
}

Operand skip_unless_carried(Lowering& l, Operand is_carried, const check::Guard& guard) {
  if (l.probes == nullptr || l.frame.routine == nullptr || guard.for_anyone) {
    return is_carried;
  }
  const Type carrier = l.model.type_of(l.model.rules[guard.rule].record);
  for (const check::Parameter& parameter : l.frame.routine->parameters) {
    if (l.model.locals[parameter.local].type.present() == carrier &&
        std::find(guard.roles.begin(), guard.roles.end(), parameter.local) == guard.roles.end() &&
        guard.roles != std::vector{guard.self}) {
      l.build.when(l.build.invert(is_carried), [&] { probe_other_role(l, guard, parameter.local); });
    }
  }
  return is_carried;
}

}  // namespace drillbook::lower
