#include "compiler/check/context.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/check/messages.h"
#include "compiler/source/spelling.h"

namespace drillbook::check {
namespace {

constexpr std::size_t longest_quote = 60;

std::string describe_kind(Names kind) {
  switch (kind) {
    case Names::enumeration: return "an enum";
    case Names::record: return "a type";
    case Names::measure: return "a measure";
    case Names::die: return "a die";
    case Names::period: return "a period";
    case Names::state: return "state";
    case Names::army: return "an army";
    case Names::routine: return "a value, roll or procedure";
    case Names::rule: return "a rule";
    case Names::category: return "a category";
    case Names::unit: return "a unit";
    case Names::limit: return "a limit";
    case Names::broken: break;
  }
  return {};
}

bool continues_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

}  // namespace

void refuse(Diagnostic diagnostic) { throw Refusal{std::move(diagnostic)}; }

void refuse(const Message& message, Span span, const std::vector<std::string>& arguments) {
  refuse(make_diagnostic(message, span, arguments));
}

void refuse_quietly() { throw Refusal{}; }

bool Context::attempt(const std::function<void()>& work) {
  const int outer_depth = depth;
  try {
    work();
    return true;
  } catch (Refusal& refusal) {
    depth = outer_depth;
    if (refusal.diagnostic) {
      diagnostics.add(std::move(*refusal.diagnostic));
    }
    return false;
  }
}

void Context::finish(Pending& pending) {
  if (pending.stage == Pending::Stage::running) {
    refuse(messages::defined_by_itself, pending.name.span, {pending.name.text});
  }
  if (pending.stage == Pending::Stage::waiting) {
    pending.stage = Pending::Stage::running;
    pending.stage = attempt(pending.work) ? Pending::Stage::done : Pending::Stage::refused;
  }
  if (pending.stage == Pending::Stage::refused) {
    refuse_quietly();
  }
}

const Symbol* Context::find(const std::string& name) const {
  const auto found = symbols.find(name);
  if (found == symbols.end()) {
    return nullptr;
  }
  if (found->second.kind == Names::broken) {
    refuse_quietly();
  }
  return &found->second;
}

int Context::resolve(const ast::Name& name, Names kind) const {
  const Symbol* symbol = find(name.text);
  if (const std::size_t dot = name.text.find('.');
      symbol == nullptr && kind == Names::unit && dot != std::string::npos && !was_removed(name.text)) {
    std::vector<std::string> fellows = names_of({kind});
    std::erase_if(fellows, [&](const std::string& unit) { return !unit.starts_with(name.text.substr(0, dot + 1)); });
    refuse(make_diagnostic(messages::unknown_unit, name.span, {name.text, fellows.empty() ? "none" : listed(fellows)})
               .suggest(name.text, names_of({kind})));
  }
  if (symbol == nullptr && kind == Names::period && (name.text == "battle" || name.text == "match") &&
      !was_removed(name.text)) {
    refuse(messages::called_otherwise, name.span,
           {name.text, "`game`, the period that lasts for the whole " + name.text});
  }
  if (symbol == nullptr) {
    refuse_unknown(name, describe_kind(kind), names_of({kind}));
  }
  if (symbol->kind != kind) {
    refuse(messages::wrong_kind_of_name, name.span, {name.text, describe(*symbol), describe_kind(kind)});
  }
  return symbol->id;
}

void Context::refuse_unknown(const ast::Name& name, const std::string& wanted,
                             const std::vector<std::string>& candidates) const {
  if (was_removed(name.text)) {
    refuse(messages::name_was_removed, name.span, {name.text});
  }
  refuse(make_diagnostic(messages::unknown_name, name.span, {name.text, wanted}).suggest(name.text, candidates));
}

bool Context::was_removed(const std::string& name) const {
  return !symbols.contains(name) &&
         std::find(ruleset.removed.begin(), ruleset.removed.end(), name) != ruleset.removed.end();
}

std::vector<std::string> Context::names_of(std::initializer_list<Names> kinds) const {
  std::vector<std::string> names;
  // These serve suggestions only.
  if (diagnostics.error_count() > most_errors_with_suggestions) {
    return names;
  }
  for (const auto& [name, symbol] : symbols) {
    if (std::find(kinds.begin(), kinds.end(), symbol.kind) != kinds.end()) {
      names.push_back(name);
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string Context::describe(const Symbol& symbol) const {
  if (symbol.kind != Names::routine) {
    return describe_kind(symbol.kind);
  }
  switch (model.routines[symbol.id].kind) {
    case Routine::Kind::table: return "a table";
    case Routine::Kind::procedure: return "a procedure";
    case Routine::Kind::roll: return "a roll";
    case Routine::Kind::decision: return "a decision";
    default: return "a value";
  }
}

std::string Context::quote(Span span) const {
  const std::string_view whole = sources.text(span);
  std::size_t end = std::min({whole.size(), whole.find('\n'), longest_quote});
  while (end < whole.size() && continues_letter(whole[end])) {
    --end;
  }
  return "'" + std::string(whole.substr(0, end)) + (end < whole.size() ? "...'" : "'");
}

Named Context::name_of(const ast::Name& name, const std::string& title, const std::vector<ast::Name>& reasons) {
  Named named{name.text, title.empty() ? spaced(name.text) : title, name.span};
  for (const ast::Name& reason : reasons) {
    // One `assume` above a units table marks every row, but is one assumption.
    const auto [entry, is_new] =
        assumption_ids.try_emplace({reason.span.file, reason.span.begin}, static_cast<int>(model.assumptions.size()));
    if (is_new) {
      model.assumptions.push_back({name.text, reason});
    }
    named.assumptions.push_back(entry->second);
  }
  return named;
}

Node Context::text(const std::string& value, Span span) { return literal(Is::text, span, model.texts.add(value)); }

int Context::add_local(const ast::Name& name, Type type, bool is_mutable) {
  model.locals.push_back({name.text, std::move(type), name.span, is_mutable});
  return static_cast<int>(model.locals.size()) - 1;
}

int Context::add_field(Field field) {
  const int id = static_cast<int>(model.fields.size());
  field.vertex = dependencies.add(field.name, field.span);
  if (field.record == no_id) {
    model.game_fields.push_back(id);
  } else {
    model.records[field.record].all_fields.push_back(id);
    dependencies.use(model.records[field.record].vertex, field.vertex, field.span);
  }
  model.fields.push_back(std::move(field));
  return id;
}

int Context::add_hidden_field(int rule, Type type, int resets_each) {
  const Rule& owner = model.rules[rule];
  Field field{{owner.name, owner.title, owner.span}, std::move(type), owner.record, rule};
  field.is_state = field.is_hidden = field.has_default = true;
  field.resets_each = resets_each;
  return add_field(std::move(field));
}

std::string listed(const std::vector<std::string>& words, const std::string& last_joint) {
  constexpr std::ptrdiff_t most_shown = 20;
  std::vector<std::string> shown(words.begin(), words.begin() + std::min(std::ssize(words), most_shown));
  if (shown.size() < words.size()) {
    shown.push_back(std::to_string(words.size() - shown.size()) + " more");
  }
  return last_joint.empty() ? fmt::format("{}", fmt::join(shown, ", ")) : list_in_words(shown, last_joint);
}

}  // namespace drillbook::check
