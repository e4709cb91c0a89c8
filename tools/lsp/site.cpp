#include "tools/lsp/site.h"

#include <algorithm>

#include "compiler/check/declarations.h"
#include "compiler/check/expressions.h"
#include "compiler/syntax/parse.h"
#include "tools/lsp/things.h"

namespace drillbook::lsp {
namespace {

using check::Is;
using check::Names;
using check::no_id;
using check::Type;

std::uint32_t start_of_declaration(const Sources& sources, Span file, std::uint32_t offset) {
  Diagnostics ignored;
  Span last{};
  for (const ast::Declaration& declaration : parse_file(sources, file, ignored).declarations) {
    if (declaration.span.begin <= offset && declaration.span.begin >= last.end) {
      last = declaration.span;
    }
  }
  return last.begin;
}

/// Drops the assumptions, and any declaration that has ended.
void keep_last_declaration(Words& words) {
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < words.size(); ++at) {
    depth += words[at].opens() ? 1 : words[at].closes() ? -1 : 0;
    if ((depth <= 0 && words[at].is({"\n"})) || (at == start + 1 && words[start].is({"assume"}))) {
      start = at + 1;
    }
  }
  words.all.erase(words.all.begin(), words.all.begin() + static_cast<std::ptrdiff_t>(start));
}

Type item_of(const Type& type) {
  const Type& present = type.present();
  return present.is(Is::list) || present.is(Is::pool) ? present.item() : Type(Is::unknown);
}

}  // namespace

Site::Site(Analysis& analysis, Span file, std::uint32_t offset)
    : context(analysis.checker->context()),
      scope(context, context.dependencies.add("", {})),
      name(name_around(analysis.sources, file.file, offset)),
      lead_(lead_of(analysis.sources,
                    {file.file, start_of_declaration(analysis.sources, file, name.begin), name.begin})) {
  scope.may_ask_odds = true;
  keep_last_declaration(lead_.words);
  if (words()[0].is({"replace"}) && words().size() > 1) {
    lead_.words.all.erase(lead_.words.all.begin());
  }
  enter_declaration();
  for (std::size_t at = 0; at < words().size(); ++at) {
    follow(at);
  }
}

std::optional<std::size_t> Site::opener() const {
  return frames_.empty() ? std::nullopt : std::optional(frames_.back().opener);
}

bool Site::is_in_parameters() const {
  const std::size_t after_heading = words()[2].sort == Word::Sort::quoted ? 3 : 2;
  return opener() == after_heading && words()[after_heading].is({"("});
}

bool Site::holds_effects() const {
  return words()[words()[0].is({"amend"}) ? 1 : 0].is({"rule", "option", "profile", "modifier", "before", "after"});
}

/// Makes `self` the carrier, type or unit that the declaration is about.
void Site::adopt(const check::Symbol* owner) {
  const check::Model& model = context.model;
  if (owner == nullptr) {
    return;
  }
  if (owner->kind == Names::rule) {
    scope.rule = owner->id;
  }
  scope.set_self(owner->kind == Names::record     ? owner->id
                 : owner->kind == Names::rule     ? model.rules[owner->id].record
                 : owner->kind == Names::unit     ? model.units[owner->id].record
                 : owner->kind == Names::category ? model.categories[owner->id].record
                                                  : no_id);
}

void Site::enter_declaration() {
  const bool amends = words()[0].is({"amend"});
  const std::size_t at = amends && words()[2].is_name() && !words()[2].is({"as"}) ? 2 : 1;
  if (!amends && !words()[0].is({"type", "units", "rule", "option", "profile"})) {
    return;
  }
  const check::Symbol* subject = symbol_before(words()[at + 1].is({"."}) ? at + 3 : at + 1);
  adopt(subject);
  if (subject != nullptr && subject->kind == Names::routine) {
    const check::Routine& routine = context.model.routines[subject->id];
    for (const check::Parameter& parameter : routine.parameters) {
      scope.show(parameter.local);
    }
    if (routine.decision && routine.decision->candidate != no_id) {
      scope.show(routine.decision->candidate);
    }
  }
}

void Site::follow(std::size_t at) {
  const Word& word = words()[at];
  if (word.opens()) {
    open(at);
  } else if (word.closes() && !frames_.empty()) {
    if (!is_in_parameters()) {
      scope.names.resize(std::min(scope.names.size(), frames_.back().names_before));
    }
    frames_.pop_back();
  } else if (word.is_name()) {
    bind(at);
    aim(at);
  }
  while (!aims_.empty() && (aims_.back().first > depth() || (aims_.back().first == depth() && word.is({"\n"})))) {
    scope.names.resize(std::min(scope.names.size(), aims_.back().second));
    aims_.pop_back();
  }
}

void Site::open(std::size_t at) {
  const Words& all = words();
  frames_.push_back({at, scope.names.size()});
  if (all[at].is({"{"}) && names_before_loop_) {
    frames_.back().names_before = *names_before_loop_;
    names_before_loop_.reset();
  }
  if (all[at].is({"("}) && all[at - 2].is({"."}) &&
      all[at - 1].is({"count", "any", "all", "where", "map", "sorted_by", "score", "reroll", "explode", "compound"})) {
    const bool is_renamed = all[at + 1].is_name() && all[at + 2].is({":"});
    declare(is_renamed ? all[at + 1] : Word{Word::Sort::name, "it", all[at - 1].span}, item_of(type_before(at - 2)));
  }
}

/// Declares the name at `at`, if this is where it is brought in.
void Site::bind(std::size_t at) {
  const Words& all = words();
  const Word& before = all[at - 1];
  const auto end_of_expression = [&](std::initializer_list<std::string_view> stops) {
    std::size_t end = at + 2;
    for (int nesting = 0; end < all.size() && (nesting > 0 || !(all[end].is(stops) || all[end].closes())); ++end) {
      nesting += all[end].opens() ? 1 : all[end].closes() ? -1 : 0;
    }
    return end;
  };
  if (before.is({"let", "var"})) {
    if (const std::size_t end = end_of_expression({"\n"}); end < all.size()) {
      declare(all[at], all[at + 1].is({":"}) ? written_type(at + 2) : type_of(at + 2, end));
    }
  } else if ((before.is({"for"}) && all[at + 1].is({"in"}) && depth() > 0) ||
             (before.is({"choose"}) && all[at + 1].is({"from"}))) {
    if (const std::size_t end = end_of_expression({"where", "prefer", "{", ",", "\n"}); end < all.size()) {
      names_before_loop_ = scope.names.size();
      declare(all[at], item_of(type_of(at + 2, end)));
    }
  } else if (all[at + 1].is({":"}) && (is_in_parameters() || before.is({"state"}))) {
    if (scope.rule == no_id && !all[0].is({"type", "amend", "state"})) {
      declare(all[at], written_type(at + 2));
    }
  } else if (depth() == 0 && holds_effects() && before.is({"for", "in"}) && scope.self == no_id) {
    adopt(symbol_named(context, all[at].text));
  } else if (depth() == 0 && all[0].is({"limit"}) && all[at + 1].is({"where", "with"})) {
    const Type counted = type_before(at + 1);
    const check::Symbol* record = symbol_named(context, all[at].text, Names::record);
    declare({Word::Sort::name, "it", all[at].span}, record != nullptr ? context.model.type_of(record->id) : counted);
  }
}

/// An effect sees the parameters of what it aims at.
void Site::aim(std::size_t at) {
  const Words& all = words();
  const bool is_changed = all[at - 1].is({"{", ":", ",", "\n", "replace"}) &&
                          all[at + (all[at + 1].is({"."}) ? 3 : 1)].is({"=", "+=", "-=", "*=", "at", "finally"});
  const check::Symbol* target = symbol_named(context, all[at].text);
  if (!holds_effects() || target == nullptr || !(is_changed || all[at - 1].is({"before", "after", "of"}))) {
    return;
  }
  aims_.emplace_back(depth(), scope.names.size());
  if (target->kind == Names::record) {
    adopt(target);
  } else if (target->kind == Names::routine) {
    const check::Routine& routine = context.model.routines[target->id];
    for (const check::Parameter& parameter : routine.parameters) {
      scope.show(parameter.local);
    }
    if (all[at - 1].is({"after", "of"}) && !routine.result.is(Is::nothing)) {
      scope.declare({"result", routine.span}, routine.result);
    }
    if (const auto& roll = routine.roll; roll && (all[at - 1].is({"of"}) || all[at + 2].is({"succeeds", "score"}))) {
      for (const int local : {roll->natural_local, roll->modified_local, roll->needed_local, roll->succeeded_local}) {
        if (local != no_id) {
          scope.show(local);
        }
      }
    }
  }
}

/// Where the checker got this far, its local has the truer type.
void Site::declare(const Word& word, const Type& type) {
  const auto& locals = context.model.locals;
  const auto checked = std::ranges::find_if(
      locals, [&](const check::Local& local) { return local.span == word.span && local.name == word.text; });
  if (checked != locals.end()) {
    scope.show(static_cast<int>(checked - locals.begin()));
  } else {
    scope.declare({std::string(word.text), word.span}, type.is(Is::nothing) ? Type(Is::unknown) : type);
  }
}

std::size_t Site::operand_start(std::size_t end) const {
  const Words& all = words();
  std::size_t at = end;
  while (at > 0) {
    if (all[at - 1].is({")", "]"})) {
      int nesting = 0;
      do {
        --at;
        nesting += all[at].closes() ? 1 : all[at].opens() ? -1 : 0;
      } while (at > 0 && nesting > 0);
    } else if (all[at - 1].is_name() || all[at - 1].sort == Word::Sort::literal) {
      --at;
    } else {
      break;
    }
    if (all[at - 1].is({"."})) {
      --at;
    } else if (all[at - 1].span.end != all[at].span.begin) {
      break;
    }
  }
  return at;
}

Type Site::type_before(std::size_t end) { return type_of(operand_start(end), end); }

const check::Symbol* Site::symbol_before(std::size_t end) const {
  std::string path;
  for (std::size_t at = operand_start(end); at < end; ++at) {
    path += words()[at].text;
  }
  const bool is_hidden = std::ranges::any_of(scope.names, [&](const auto& local) { return local.first == path; });
  return is_hidden ? nullptr : symbol_named(context, path);
}

Type Site::type_of(std::size_t begin, std::size_t end) {
  if (begin >= end) {
    return {};
  }
  Diagnostics ignored;
  const Span text{name.file, words()[begin].span.begin, words()[end - 1].span.end};
  const ast::Expr expression = parse_expression(context.sources, text, ignored);
  return expression ? type_of(expression) : Type();
}

/// Nothing here is known not to be none, so the checker may refuse what it would accept in place.
Type Site::type_of(const ast::Expr& expression) {
  Type type;
  if (context.attempt([&] { type = check::check_expression(scope, expression).type; })) {
    return type;
  }
  if (const auto* member = std::get_if<ast::Member>(&expression->node)) {
    const Type owner = type_of(member->object).present();
    if (owner.is(Is::unit) || owner.is(Is::record)) {
      const int field = context.model.find_field(context.model.records[owner.id].fields, member->name.text);
      return field == no_id ? Type() : context.model.fields[field].type;
    }
  } else if (const auto* call = std::get_if<ast::Call>(&expression->node)) {
    const check::Symbol* callee = symbol_named(context, context.sources.text(call->callee->span), Names::routine);
    return callee == nullptr ? Type() : context.model.routines[callee->id].result;
  }
  return {};
}

Type Site::written_type(std::size_t at) {
  const bool is_list = words()[at].is({"["});
  const std::size_t named = at + (is_list ? 1 : 0);
  const ast::Type written{{std::string(words()[named].text), words()[named].span}, {}, words()[named + 1].is({"?"})};
  Type type;
  context.attempt([&] { type = check::resolve_type(context, written, check::Dice::allowed); });
  return is_list ? check::list_of(type) : type;
}

}  // namespace drillbook::lsp
