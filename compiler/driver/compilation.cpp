#include "compiler/driver/compilation.h"

#include <algorithm>
#include <utility>

#include "compiler/army/list_text.h"
#include "compiler/check/checker.h"
#include "compiler/driver/measures.h"
#include "compiler/link/focus.h"
#include "compiler/lower/lower.h"
#include "compiler/scenario/staging.h"
#include "compiler/source/read_file.h"
#include "compiler/syntax/parse.h"

namespace drillbook {
namespace {

std::vector<Saved> titles_of(const std::vector<check::Job>& jobs) {
  std::vector<Saved> saved;
  saved.reserve(jobs.size());
  for (const check::Job& job : jobs) {
    saved.push_back({job.title, job.body.span});
  }
  return saved;
}

/// None if it cannot be read.
std::vector<std::string> lines_of_list(const std::string& path) {
  Sources sources;
  Diagnostics ignored;
  std::vector<std::string> lines;
  if (const auto file = read_file(path, {}, sources, ignored)) {
    for (const army::Words& line : army::lines_of(sources, *file)) {
      lines.emplace_back(line.text);
    }
  }
  return lines;
}

bool may_quote_distance(const army::Verdict& verdict, const check::Model& model) {
  return std::any_of(verdict.problems.begin(), verdict.problems.end(),
                     [&](const Diagnostic& problem) { return problem.text.find(model.measure) != std::string::npos; });
}

/// Whether all that the list's own army has to say was read.
bool is_of_army_in_focus(const army::Verdict& verdict, const check::Model& model, const link::Focus& focus) {
  return !verdict.army.empty() && std::all_of(model.armies.begin(), model.armies.end(), [&](const check::Named& army) {
    return army.title != verdict.army || focus.list_armies.contains(army.name);
  });
}

}  // namespace

Compilation::Compilation() = default;
Compilation::~Compilation() = default;

bool Compilation::load(const link::Request& request) { return check_linked(link::link(request, sources, diagnostics)); }

bool Compilation::load(const link::Request& request, const Purpose& purpose) {
  auto focus = std::make_unique<link::Focus>();
  focus->query = purpose.query;
  if (!purpose.list_path.empty()) {
    focus->list = lines_of_list(purpose.list_path);
  }
  const bool is_sound = check_linked(link::link(request, sources, diagnostics, focus.get()));
  if (!focus->is_applied) {
    return is_sound;
  }
  request_ = request;
  focus_ = std::move(focus);
  return (is_sound && diagnostics.take().empty()) || load_the_rest();
}

void Compilation::start_from(const Compilation& loaded) {
  sources = loaded.sources;
  ruleset_ = loaded.ruleset_;
  checker_ = std::make_unique<check::Checker>(*ruleset_, sources, diagnostics);
  diagnostics.take();
}

bool Compilation::load_the_rest() {
  focus_.reset();
  diagnostics.take();
  return load(request_);
}

bool Compilation::check_linked(std::optional<link::Ruleset> linked) {
  checker_.reset();
  ruleset_ = linked ? std::make_shared<const link::Ruleset>(std::move(*linked)) : nullptr;
  if (ruleset_) {
    checker_ = std::make_unique<check::Checker>(*ruleset_, sources, diagnostics);
  }
  return ruleset_ && diagnostics.error_count() == 0;
}

std::optional<Battle> Compilation::load_battle(link::Request request, const std::string& scenario) {
  // The layers say where scenarios are kept. What linking reports is held back, since a scenario's variants may mend
  // it.
  Diagnostics of_linking;
  auto linked = link::link(request, sources, of_linking);
  const auto read =
      linked ? scenario::read_scenario(scenario, linked->layers, request.ruleset_folders, sources, diagnostics)
             : std::nullopt;
  if (linked && !read) {
    return std::nullopt;
  }
  if (read && !read->variants.empty()) {
    request.variants.insert(request.variants.end(), read->variants.begin(), read->variants.end());
    linked = link::link(request, sources, diagnostics);
  } else {
    for (Diagnostic& diagnostic : of_linking.take()) {
      diagnostics.add(std::move(diagnostic));
    }
  }
  const auto staged =
      check_linked(std::move(linked)) ? scenario::stage(*read, *checker_, sources, limits) : std::nullopt;
  auto lowered = staged ? lower(staged->job, Narration::off) : std::nullopt;
  return lowered ? std::optional(Battle{std::move(*lowered), plain_form(read->title.text), staged->sides})
                 : std::nullopt;
}

const link::Ruleset& Compilation::ruleset() const { return *ruleset_; }

const check::Model& Compilation::model() const { return checker_->model(); }

std::vector<Saved> Compilation::questions() const { return titles_of(checker_->model().questions); }

std::vector<Saved> Compilation::examples() const { return titles_of(checker_->model().examples); }

std::vector<Assumption> Compilation::assumptions() const {
  std::vector<Assumption> all;
  for (const check::Assumed& assumed : checker_->model().assumptions) {
    all.push_back(lower::describe_assumption(assumed));
  }
  return all;
}

std::optional<check::Job> Compilation::check_query(std::string_view query) {
  const ast::Expr expression =
      parse_expression(sources, sources.add("query", decode_text(query).value_or(printable(query))), diagnostics);
  return expression ? checker_->check_query(expression) : std::nullopt;
}

std::optional<Lowered> Compilation::lower_query(std::string_view query, Narration narration) {
  const auto job = check_query(query);
  auto lowered = job ? lower(*job, narration) : std::nullopt;
  if (!focus_ || (lowered && diagnostics.take().empty() &&
                  (!may_show_distance(job->body.type) || is_measure_certain(model(), focus_->unread, sources)))) {
    return lowered;
  }
  return load_the_rest() ? lower_query(query, narration) : std::nullopt;
}

std::optional<Lowered> Compilation::lower_question(std::size_t number, Narration narration) {
  return lower(checker_->model().questions[number], narration);
}

std::optional<Lowered> Compilation::lower_example(std::size_t number) {
  return lower(checker_->model().examples[number], Narration::on);
}

std::optional<army::Verdict> Compilation::judge_army(const std::string& list_path) {
  auto verdict = army::judge(list_path, *checker_, sources, limits);
  if (!focus_ || (verdict && diagnostics.take().empty() && is_of_army_in_focus(*verdict, model(), *focus_) &&
                  (!may_quote_distance(*verdict, model()) || is_measure_certain(model(), focus_->unread, sources)))) {
    return verdict;
  }
  return load_the_rest() ? judge_army(list_path) : std::nullopt;
}

std::optional<Lowered> Compilation::lower(const check::Job& job, Narration narration) {
  return lower::lower(checker_->model(), job, narration == Narration::on, sources, limits, diagnostics);
}

}  // namespace drillbook
