// A named roll becomes five values, so that ordinary modifiers can reach each part of it.
#include <algorithm>
#include <numeric>

#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/check/messages.h"

namespace drillbook::check {
namespace {

// Each face is scored before the dice are rolled.
constexpr std::int64_t most_faces = 100;

std::vector<std::int64_t> faces_of(const Model& model, const Node& die) {
  std::vector<std::int64_t> faces;
  if (die.is(Does::custom_die)) {
    faces = model.dice[die.id].faces;
    std::sort(faces.begin(), faces.end());
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
  } else if (die.is(Does::literal) && die.numerator <= most_faces) {
    faces.resize(die.numerator);
    std::iota(faces.begin(), faces.end(), 1);
  }
  if (faces.empty() || std::ssize(faces) > most_faces) {
    refuse(messages::roll_needs_fixed_die, die.span, {std::to_string(most_faces)});
  }
  return faces;
}

class RollChecker {
 public:
  RollChecker(Context& context, const ast::Roll& syntax, Routine& routine)
      : context_(context), syntax_(syntax), routine_(routine) {
    for (const Parameter& parameter : routine.parameters) {
      seen_.push_back(parameter.local);
    }
  }

  Roll check() {
    const auto* dice = std::get_if<ast::Dice>(&syntax_.dice->node);
    if (dice == nullptr) {
      refuse(messages::roll_needs_fixed_die, syntax_.dice->span, {std::to_string(most_faces)});
    }
    Scope outer = scope_within(context_, routine_);
    outer.act(syntax_.dice->span, "roll dice");
    std::tie(roll_.die, face_) = check_die(outer, dice->sides);
    roll_.faces = faces_of(context_.model, roll_.die);
    routine_.result = Type(Is::roll, face_);
    check_whole_roll_parts(*dice);
    check_per_die_parts();
    return std::move(roll_);
  }

 private:
  int add_part(const std::string& name, const std::string& title, const Type& type,
               const std::function<Node(Scope&)>& base) {
    const int id = add_value(context_, {routine_.name + "." + name, title, routine_.span}, seen_, type);
    Routine& part = context_.model.routines[id];
    Scope scope = scope_within(context_, part);
    Node value = base(scope);
    part.body_gives_ratio = value.type != type;
    part.body = body_returning(std::move(value));
    context_.dependencies.use(routine_.vertex, part.vertex, routine_.span);
    return id;
  }

  int see(const std::string& name, const Type& type) {
    seen_.push_back(context_.add_local({name, routine_.span}, type));
    return seen_.back();
  }

  void check_whole_roll_parts(const ast::Dice& dice) {
    const Span span = routine_.span;
    const bool is_rounded = syntax_.layering.rounding != ast::Rounding::none;
    roll_.dice = add_part("dice", "the number of dice", Is::integer, [&](Scope& scope) {
      return dice.count ? check_roundable(scope, dice.count, Is::integer, is_rounded) : literal(Is::integer, span, 1);
    });
    context_.model.routines[roll_.dice].layering = syntax_.layering;
    if (face_.is(Is::integer)) {
      roll_.bonus = add_part("bonus", syntax_.needing ? "the bonus to each die" : "the bonus to the roll", Is::integer,
                             [&](Scope& /*scope*/) { return literal(Is::integer, span, 0); });
    }
    if (syntax_.needing) {
      const auto* test = std::get_if<ast::Test>(&syntax_.needing->node);
      roll_.needing = test != nullptr        ? test->op
                      : face_.is(Is::choice) ? ast::Operator::equal
                                             : ast::Operator::greater_equal;
      roll_.needed = add_part("needed", "the score needed", face_, [&](Scope& scope) {
        return check_as(scope, test != nullptr ? test->right : syntax_.needing, face_);
      });
    }
  }

  void check_per_die_parts() {
    const Span span = routine_.span;
    roll_.natural_local = see("natural", face_);
    roll_.modified_local = see("modified", face_);
    if (roll_.needing) {
      roll_.needed_local = see("needed", face_);
    }
    roll_.succeeds = add_part("succeeds", "success", Is::truth, [&](Scope& scope) {
      return roll_.needing ? combine(scope, *roll_.needing, scope.read_local(roll_.modified_local, span),
                                     scope.read_local(roll_.needed_local, span), span)
                           : literal(Is::truth, span, 1);
    });
    roll_.succeeded_local = see("succeeded", Is::truth);
    roll_.has_scoring = syntax_.scoring != nullptr;
    roll_.score = add_part("score", "the score", Is::integer, [&](Scope& scope) {
      if (syntax_.scoring) {
        return check_as(scope, syntax_.scoring, Is::integer);
      }
      const bool counts = roll_.needing || face_.is(Is::choice);
      return make_node(Does::convert, Is::integer, span,
                       scope.read_local(counts ? roll_.succeeded_local : roll_.natural_local, span));
    });
  }

  Context& context_;
  const ast::Roll& syntax_;
  Routine& routine_;
  Roll roll_;
  Type face_;
  std::vector<int> seen_;
};

}  // namespace

void check_roll(Context& context, const ast::Roll& syntax, int routine) {
  Routine& checked = context.model.routines[routine];
  checked.roll = RollChecker(context, syntax, checked).check();
}

}  // namespace drillbook::check
