#include "tools/translate/limit_book.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/translate/forces.h"

namespace drillbook::translate {

void LimitBook::in_any_force(const std::function<void()>& work) {
  army_.was_force_asked = false;
  work();
  std::vector<std::pair<Draft, Elements>> found;
  if (!army_.was_force_asked || army_.forces.size() < 2) {
    for (Draft& draft : std::exchange(drafts_, {})) {
      file(std::move(draft), {});
    }
    return;
  }
  drafts_.clear();
  for (const Element* kind : Elements(army_.forces)) {
    assuming_force(army_, *kind, work);
    for (Draft& draft : std::exchange(drafts_, {})) {
      const auto same = std::find_if(found.begin(), found.end(), [&](const auto& each) { return each.first == draft; });
      if (same == found.end()) {
        found.emplace_back(std::move(draft), Elements{kind});
      } else if (same->second.back() != kind) {
        same->second.push_back(kind);
      }
    }
  }
  for (auto& [draft, kinds] : found) {
    file(std::move(draft), kinds.size() == army_.forces.size() ? Elements() : kinds);
  }
}

void LimitBook::in_force(const Element& kind, const std::function<void()>& work) {
  assuming_force(army_, kind, work);
  for (Draft& draft : std::exchange(drafts_, {})) {
    file(std::move(draft), army_.forces.size() > 1 ? Elements{&kind} : Elements());
  }
}

void LimitBook::file(Draft draft, const Elements& kinds) {
  if (draft.node == nullptr) {
    write_limit(draft, kinds);
    return;
  }
  const Node* unit = &draft.node->root();
  if (!draft.refusal.empty() && kinds.empty()) {
    draft.node->option->conditions[draft.refusal][draft.body].push_back(unit);
    return;
  }
  draft.is_for_each_force = draft.is_for_each_force || !kinds.empty();
  const std::string key = join({draft.title, draft.body, draft.message, is_among_kinds(kinds, true)}, "\n");
  unit_tests_.try_emplace(key, UnitTest{std::move(draft), kinds, {}}).first->second.units.push_back(unit);
}

std::string LimitBook::is_among_kinds(const Elements& kinds, bool is_for_each_force) const {
  const ForceNames& names = package_.force_names;
  const bool names_the_rest = 2 * kinds.size() > army_.forces.size();
  std::vector<std::string> named;
  for (const Element* kind : kinds.empty() ? kinds : army_.forces) {
    if ((std::find(kinds.begin(), kinds.end(), kind) != kinds.end()) != names_the_rest) {
      named.push_back(names.kinds.at(kind));
    }
  }
  const std::string subject = is_for_each_force ? names.own : "it";
  const std::string test =
      named.size() == 1 ? fmt::format("{} {} {}", subject, names_the_rest ? "!=" : "==", named.front())
                        : fmt::format("{}({} in [{}])", names_the_rest ? "not " : "", subject, join(named, ", "));
  return is_for_each_force ? test : names.all + ".any(" + test + ")";
}

void LimitBook::write_limit(const Draft& draft, const Elements& kinds) {
  const bool is_for_one_kind = draft.is_for_each_force && kinds.size() == 1;
  std::string when = draft.when;
  if (!kinds.empty() && !is_for_one_kind) {
    when = is_among_kinds(kinds, draft.is_for_each_force) + (when.empty() ? "" : " and (" + when + ")");
  }
  const std::string each = is_for_one_kind ? package_.force_names.kinds.at(kinds.front()) : "force";
  const std::string rest = fmt::format("{} for {}{}:\n  {}{}\n", in_quotes(draft.title), army_.id,
                                       draft.is_for_each_force ? " in each " + each : "", draft.body,
                                       when.empty() ? "" : "\n  when " + when);
  if (written_.insert(rest).second) {
    const std::string subject = draft.title.substr(0, draft.title.find(" ("));
    const std::string name = fmt::format("{} {} {} limit", army_.id, is_for_one_kind ? each : "", subject);
    text_ += fmt::format("\nlimit {} {}", package_.names.take(name), rest);
  }
}

std::string LimitBook::write() {
  for (auto& [key, test] : unit_tests_) {
    const Formula holds = test.draft.body == "false" ? truth(false) : Formula{test.draft.body};
    const Formula whole = any_of({negation(package_.is_among(test.units)), holds});
    test.draft.body = fmt::format("require every(Unit).all(unit: {}){}", whole.about("unit"),
                                  test.draft.message.empty() ? "" : "\n  else " + as_message(test.draft.message));
    write_limit(test.draft, test.kinds);
  }
  return package_.totals[&army_] + text_;
}

}  // namespace drillbook::translate
