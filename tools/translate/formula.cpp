#include "tools/translate/formula.h"

#include <array>
#include <cmath>
#include <utility>

#include "tools/translate/text.h"

namespace drillbook::translate {
namespace {

constexpr std::size_t longest_formula = 100'000;

bool is_bracketed(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    if (depth == 0) {
      return at > 0 && at + 1 == text.size();
    }
  }
  return false;
}

/// Where the words stand outside any inner brackets of a bracketed text.
std::size_t find_outermost(std::string_view text, std::string_view words) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    if (depth == 1 && text.substr(at).starts_with(words)) {
      return at;
    }
  }
  return std::string_view::npos;
}

bool has_outermost(std::string_view text, std::string_view words) {
  return find_outermost(text, words) != std::string_view::npos;
}

/// In brackets, and neither an `if` nor joined by `and` or `or`.
bool is_simple(std::string_view text) {
  return is_bracketed(text) && !text.starts_with("(if ") && !has_outermost(text, " or ") &&
         !has_outermost(text, " and ");
}

/// For an operand that binds more tightly than its operator.
Formula unbracketed(Formula operand) {
  operand.text = operand.about("$");
  return operand;
}

Formula chain(const std::vector<Formula>& parts, std::string_view sign) {
  return parts.size() == 1 ? parts.front()
                           : compose("(" + join(std::vector<std::string>(parts.size(), "{}"), sign) + ")", parts);
}

/// One test that is `decisive` settles the whole, even if others are unknown.
Formula connect(const std::vector<Formula>& tests, bool decisive, std::string_view word) {
  std::vector<Formula> open;
  for (const Formula& test : tests) {
    if (test.is(decisive ? 1 : 0)) {
      return truth(decisive);
    }
    if (!test.constant) {
      open.push_back(test);
    }
  }
  for (Formula& test : open) {
    const bool is_alike = decisive && !test.text.starts_with("(if ") && !has_outermost(test.text, " and ");
    test = open.size() > 1 && (is_alike || is_simple(test.text)) ? unbracketed(test) : test;
  }
  return open.empty() ? truth(!decisive) : chain(open, word);
}

}  // namespace

std::string Formula::about(std::string_view unit) const {
  std::string result;
  for (const char letter : is_bracketed(text) ? text.substr(1, text.size() - 2) : text) {
    result += letter == '$' ? unit : std::string_view(&letter, 1);
  }
  return result;
}

Formula number(double value) { return {decimal_text(value), value}; }
Formula truth(bool value) { return {value ? "true" : "false", value ? 1 : 0}; }
Formula unknown(std::string obstacle) { return {"", std::nullopt, std::move(obstacle)}; }

Formula compose(std::string_view pattern, const std::vector<Formula>& parts) {
  Formula result;
  for (const Formula& part : parts) {
    if (!part.is_known()) {
      return part;
    }
    const std::size_t gap = pattern.find("{}");
    result.text.append(pattern.substr(0, gap)).append(part.text);
    pattern.remove_prefix(gap + 2);
    result.reads_army = result.reads_army || part.reads_army;
    result.reads_force = result.reads_force || part.reads_force;
  }
  result.text += pattern;
  return result.text.size() > longest_formula ? unknown("too long a formula") : result;
}

Formula sum(const std::vector<Formula>& terms) {
  double fixed = 0;
  std::vector<Formula> open;
  for (const Formula& term : terms) {
    if (term.constant) {
      fixed += *term.constant;
    } else {
      open.push_back(term);
    }
  }
  if (fixed != 0 || open.empty()) {
    open.insert(open.begin(), number(fixed));
  }
  return chain(open, " + ");
}

Formula minus(const Formula& left, const Formula& right) {
  if (left.constant && right.constant) {
    return number(*left.constant - *right.constant);
  }
  return right.is(0) ? left : chain({left, right}, " - ");
}

Formula times(const Formula& left, const Formula& right) {
  if (left.is(0) || right.is(0) || (left.constant && right.constant)) {
    return number(left.constant.value_or(0) * right.constant.value_or(0));
  }
  if (left.is(1) || right.is(1)) {
    return left.is(1) ? right : left;
  }
  Formula product = chain({left, right}, " * ");
  if (left.constant && right.rate) {
    product.rate = right.rate;
    product.rate->amount *= *left.constant;
  }
  return product;
}

Formula whole_times(const Formula& amount, double step, bool rounds_up) {
  if (step <= 0) {
    return number(0);
  }
  if (amount.constant) {
    return number(rounds_up ? std::ceil(*amount.constant / step) : std::floor(*amount.constant / step));
  }
  Formula result = step == 1 && !amount.counts.empty() && !amount.counts.starts_with("points")
                       ? amount
                       : compose(rounds_up ? "round_up({} / {})" : "round_down({} / {})", {amount, number(step)});
  if (!amount.counts.empty()) {
    result.rate = Rate{1, step, rounds_up && step != 1, amount.counts};
  }
  return result;
}

Formula compare(const Formula& left, std::string_view sign, const Formula& right) {
  if (!left.constant || !right.constant) {
    const auto side = [](const Formula& amount) { return is_simple(amount.text) ? unbracketed(amount) : amount; };
    return chain({side(left), side(right)}, " " + std::string(sign) + " ");
  }
  if (*left.constant == *right.constant) {
    return truth(sign.ends_with('=') && sign != "!=");
  }
  return truth(sign == "!=" || sign.starts_with(*left.constant < *right.constant ? '<' : '>'));
}

Formula all_of(const std::vector<Formula>& tests) { return connect(tests, false, " and "); }
Formula any_of(const std::vector<Formula>& tests) { return connect(tests, true, " or "); }

Formula negation(const Formula& test) {
  constexpr std::string_view opening = "(not ";
  if (test.text.starts_with(opening) && is_simple(test.text)) {
    Formula plain = test;
    plain.text = test.text.substr(opening.size(), test.text.size() - opening.size() - 1);
    return plain;
  }
  static constexpr std::array<std::string_view, 6> signs{" == ", " != ", " < ",
                                                         " >= ", " > ",  " <= "};  // In opposite pairs.
  for (std::size_t i = 0; i < signs.size() && is_simple(test.text); ++i) {
    if (const std::size_t at = find_outermost(test.text, signs[i]); at != std::string_view::npos) {
      Formula opposite = test;
      opposite.text.replace(at, signs[i].size(), signs[i ^ 1U]);
      return opposite;
    }
  }
  return test.constant ? truth(test.is(0)) : compose("(not {})", {test});
}

Formula choice(const Formula& test, const Formula& yes, const Formula& no) {
  if (test.constant || (yes.constant && yes.constant == no.constant)) {
    return test.is(0) ? no : yes;
  }
  return compose("(if {} then {} else {})", {test, yes, no});
}

}  // namespace drillbook::translate
