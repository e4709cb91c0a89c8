#include "tools/sheet/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "compiler/check/model.h"
#include "compiler/source/spelling.h"

namespace drillbook::sheet {
namespace {

using Op = ast::Operator;

struct OperatorWords {
  int binding;
  std::string_view form;
  std::string_view denied = {};
};

/// In the order of ast::Operator.
constexpr std::array<OperatorWords, 17> operator_words{{
    {1, "{} or {}"},
    {2, "{} and {}"},
    {4, "{} is {}", "{} is not {}"},
    {4, "{} is not {}", "{} is {}"},
    {4, "{} is under {}", "{} is at least {}"},
    {4, "{} is at most {}", "{} is over {}"},
    {4, "{} is over {}", "{} is at most {}"},
    {4, "{} is at least {}", "{} is under {}"},
    {4, "{} has {}", "{} lacks {}"},
    {4, "{} is among {}", "{} is not among {}"},
    {4, "{} is {}", "{} is not {}"},
    {5, "{} to {}"},
    {6, "{} + {}"},
    {6, "{} − {}"},
    {7, "{} × {}"},
    {7, "{}/{}"},
    {7, "{} mod {}"},
}};
constexpr int tightest = 8;

const OperatorWords& words_for(Op op) { return operator_words[static_cast<std::size_t>(op)]; }

int binding_of(const ast::Expr& expression) {
  const auto* binary = std::get_if<ast::Binary>(&expression->node);
  return binary != nullptr                                            ? words_for(binary->op).binding
         : std::holds_alternative<ast::Conditional>(expression->node) ? 0
                                                                      : tightest;
}

std::string plain_name(const ast::Expr& expression) {
  const auto* reference = std::get_if<ast::Reference>(&expression->node);
  return reference != nullptr ? reference->name : "";
}

/// A name such as `is_shaken` or `can_shoot` says something of its subject. Empty for any other name.
std::string predicate(const std::string& name, bool is_denied) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> verbs{
      {{"is_", "is not "}, {"has_", "has not "}, {"can_", "cannot "}, {"may_", "may not "}, {"was_", "was not "}}};
  for (const auto& [verb, denial] : verbs) {
    if (name.starts_with(verb)) {
      return check::spaced(is_denied ? std::string(denial) + name.substr(verb.size()) : name);
    }
  }
  return "";
}

}  // namespace

struct Wording::Speaker {
  Wording& wording;
  Span span;

  std::string within(const ast::Expr& part, int binding) const {
    return binding_of(part) < binding ? "(" + wording.words(part) + ")" : wording.words(part);
  }
  std::vector<std::string> each(const std::vector<ast::Argument>& arguments) const {
    std::vector<std::string> all;
    all.reserve(arguments.size());
    for (const auto& [label, value] : arguments) {
      all.push_back((label.empty() ? "" : check::spaced(label.text) + ": ") + wording.words(value));
    }
    return all;
  }

  std::string operator()(const ast::Number& /*number*/) const { return std::string(wording.sources_.text(span)); }
  std::string operator()(const ast::Truth& truth) const { return truth.value ? "yes" : "no"; }
  std::string operator()(const ast::None& /*none*/) const { return "none"; }
  std::string operator()(const ast::Text& text) const { return "“" + text.value + "”"; }
  std::string operator()(const ast::Negate& negate) const { return "−" + within(negate.operand, tightest); }

  std::string operator()(const ast::Reference& reference) const {
    if (const auto constant = wording.constants_.find(reference.name); constant != wording.constants_.end()) {
      const ast::Declaration& declared = *constant->second;
      wording.assumed_.insert(wording.assumed_.end(), declared.assumptions.begin(), declared.assumptions.end());
      return wording.words(formula_of(std::get<ast::Routine>(declared.node)));
    }
    return reference.name == "self"       ? "this unit"
           : reference.name == "natural"  ? "the natural roll"
           : reference.name == "modified" ? "the modified roll"
                                          : wording.title(reference.name);
  }

  std::string operator()(const ast::Dice& dice) const {
    const std::string sides = wording.words(dice.sides);
    const std::string die = is_digits(sides) ? "D" + sides : "D(" + sides + ")";
    const std::string count = dice.count ? wording.words(dice.count) : "";
    return count.empty() || is_digits(count) ? count + die : "(" + count + ") " + die;
  }

  std::string operator()(const ast::List& list) const { return listed(list, "and"); }
  std::string listed(const ast::List& list, std::string_view conjunction) const {
    std::vector<std::string> items;
    items.reserve(list.items.size());
    for (const ast::Expr& item : list.items) {
      items.push_back(within(item, words_for(Op::range).binding));
    }
    return items.empty() ? "nothing" : list_in_words(items, conjunction);
  }

  std::string operator()(const ast::Not& denial) const {
    const auto& node = denial.operand->node;
    std::string said;
    if (const auto* binary = std::get_if<ast::Binary>(&node);
        binary != nullptr && !words_for(binary->op).denied.empty()) {
      said = joined(*binary, true);
    } else if (const auto* call = std::get_if<ast::Call>(&node)) {
      said = statement(*call, true);
    } else if (const auto* member = std::get_if<ast::Member>(&node)) {
      said = statement(*member, true);
    }
    return said.empty() ? "not " + within(denial.operand, tightest) : said;
  }

  std::string operator()(const ast::Binary& binary) const { return joined(binary, false); }
  std::string joined(const ast::Binary& binary, bool is_denied) const {
    const OperatorWords& form = words_for(binary.op);
    const bool is_logic = binary.op == Op::either || binary.op == Op::both;
    // A reader cannot be expected to know that `and` binds before `or`.
    const auto side = [&](const ast::Expr& part, int binding) {
      return within(part, is_logic && binding_of(part) != form.binding ? words_for(Op::both).binding + 1 : binding);
    };
    const auto* part = std::get_if<ast::Member>(&binary.left->node);
    if (part != nullptr && std::holds_alternative<ast::None>(binary.right->node)) {
      const bool lacks = (binary.op == Op::equal) != is_denied;
      return within(part->object, tightest) + (lacks ? " has no " : " has some ") + check::spaced(part->name.text);
    }
    const std::string left = side(binary.left, form.binding);
    if (const auto* list = std::get_if<ast::List>(&binary.right->node); list != nullptr && binary.op == Op::in) {
      return left + (is_denied ? " is not " : " is ") + listed(*list, "or");
    }
    return fmt::format(fmt::runtime(is_denied ? form.denied : form.form), left,
                       side(binary.right, form.binding + (is_logic ? 0 : 1)));
  }

  std::string operator()(const ast::Test& test) const {
    return fmt::format(fmt::runtime(words_for(test.op).form), "it", wording.words(test.right));
  }

  std::string operator()(const ast::Conditional& choice) const {
    return fmt::format("{} if {}, otherwise {}", within(choice.then, 1), within(choice.condition, 1),
                       wording.words(choice.otherwise));
  }

  std::string statement(const ast::Member& member, bool is_denied) const {
    const std::string& name = member.name.text;
    std::string said = predicate(name, is_denied);
    said = said.empty() && wording.flags_.contains(name) ? predicate("is_" + name, is_denied) : said;
    return said.empty() ? said : within(member.object, tightest) + " " + said;
  }
  std::string operator()(const ast::Member& member) const {
    const std::string owner = plain_name(member.object);
    if (const auto known = wording.titles_.find(owner + "." + member.name.text); known != wording.titles_.end()) {
      return known->second;
    }
    if (std::string said = statement(member, false); !said.empty()) {
      return said;
    }
    const std::string part = check::spaced(member.name.text);
    return owner == "it"                                            ? "its " + part
           : std::holds_alternative<ast::Call>(member.object->node) ? part + " of " + wording.words(member.object)
                                                                    : within(member.object, tightest) + "’s " + part;
  }

  std::string operator()(const ast::Index& index) const {
    return fmt::format("item {} of {}", within(index.position, tightest), within(index.list, tightest));
  }

  /// Arguments that only repeat the names of their parameters tell a reader nothing.
  bool passes_on(const ast::Call& call) const {
    const auto routine = wording.routines_.find(plain_name(call.callee));
    return routine != wording.routines_.end() &&
           std::equal(call.arguments.begin(), call.arguments.end(), routine->second->parameters.begin(),
                      routine->second->parameters.end(),
                      [&](const ast::Argument& given, const check::Parameter& wanted) {
                        return plain_name(given.value) == wording.model_.locals[wanted.local].name;
                      });
  }

  std::string statement(const ast::Call& call, bool is_denied) const {
    const std::string name = plain_name(call.callee);
    const auto routine = wording.routines_.find(name);
    const std::string verb = name.substr(0, name.find('_'));
    std::string said = predicate(name, is_denied);
    if (said.empty() && routine != wording.routines_.end() && routine->second->result.is(check::Is::truth)) {
      said = verb == "in"                        ? predicate("is_" + name, is_denied)
             : verb.ends_with('s') && !is_denied ? check::spaced(name)
                                                 : "";
    }
    if (said.empty() || call.arguments.empty()) {
      return "";
    }
    const std::vector<std::string> all = each(call.arguments);
    if (all.size() == 2 &&
        (name == verb || name.ends_with("_with") || name.ends_with("_at") || name.ends_with("_to"))) {
      return all[0] + " " + said + " " + all[1];
    }
    return all.size() == 1 || passes_on(call)
               ? all[0] + " " + said
               : fmt::format("{} {} ({})", all[0], said, fmt::join(all.begin() + 1, all.end(), ", "));
  }

  std::string method(const ast::Member& member, const std::vector<std::string>& arguments) const {
    static const std::map<std::string, std::string_view> forms{
        {"any", "any of {} where {}"},   {"all", "all of {} are such that {}"}, {"count", "number of {} where {}"},
        {"where", "({} where {})"},      {"map", "({1} for each of {0})"},      {"highest", "highest {1} of {0}"},
        {"lowest", "lowest {1} of {0}"}, {"otherwise", "{} (or else {})"}};
    const std::string object = within(member.object, tightest);
    const std::string given = fmt::format("{}", fmt::join(arguments, ", "));
    const auto form = forms.find(member.name.text);
    return form != forms.end() ? fmt::format(fmt::runtime(form->second), object, given)
                               : fmt::format("{} {} ({})", object, check::spaced(member.name.text), given);
  }

  std::string operator()(const ast::Call& call) const {
    if (std::string said = statement(call, false); !said.empty()) {
      return said;
    }
    const std::vector<std::string> all = each(call.arguments);
    if (const auto* member = std::get_if<ast::Member>(&call.callee->node)) {
      return method(*member, all);
    }
    const std::string name = plain_name(call.callee);
    const std::string given = fmt::format("{}", fmt::join(all, ", "));
    if (name == "min" || name == "max") {
      return fmt::format("the {} of ({})", name == "min" ? "least" : "greatest", given);
    }
    if (name == "round_up" || name == "round_down") {
      return fmt::format("({}, rounded {})", given, name == "round_up" ? "up" : "down");
    }
    if (name == "every") {
      return "every " + given;
    }
    const std::string title = wording.title(name);
    if (all.size() == 1 && name.ends_with("_of")) {
      return check::spaced(name) + " " + within(call.arguments[0].value, tightest);
    }
    return all.empty() || (all.size() > 1 && passes_on(call)) ? title : fmt::format("{} ({})", title, given);
  }
};

std::string Wording::words(const ast::Expr& expression) {
  return std::visit(Speaker{*this, expression->span}, expression->node);
}

std::string Wording::needed(const ast::Expr& score) {
  const auto* test = std::get_if<ast::Test>(&score->node);
  if (test != nullptr && test->op != Op::greater_equal) {
    return fmt::format(fmt::runtime(words_for(test->op).form), "a roll that", words(test->right));
  }
  const std::string least = words(test != nullptr ? test->right : score);
  return least + (is_digits(least) ? "+" : " or more");
}

std::string Wording::with_sign(const ast::Expr& amount, bool is_subtracted) {
  if (const auto* negate = std::get_if<ast::Negate>(&amount->node)) {
    return with_sign(negate->operand, !is_subtracted);
  }
  const std::string size = Speaker{*this, {}}.within(amount, words_for(Op::multiply).binding);
  return std::string(is_subtracted ? "−" : "+") + (!size.empty() && is_digit(size.front()) ? "" : " ") + size;
}

}  // namespace drillbook::sheet
