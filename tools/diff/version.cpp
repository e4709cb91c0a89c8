#include "tools/diff/version.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "compiler/check/model.h"
#include "compiler/link/catalogue.h"
#include "runtime/ir/print.h"
#include "tools/ask/answer.h"
#include "tools/report/markup.h"

namespace drillbook::diff {
namespace {

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity != Severity::warning; }

std::string spell_shape(const Shape& shape, const Legend& legend) {
  std::string text = fmt::format("{}({})", static_cast<int>(shape.kind), fmt::join(shape.names, ","));
  if (shape.kind == Shape::Kind::text || shape.kind == Shape::Kind::label) {
    text +=
        fmt::format("{}\n{}", fmt::join(legend.written_texts.all(), "\n"), fmt::join(legend.added_texts.all(), "\n"));
  }
  for (const Shape& part : shape.parts) {
    text += "[" + spell_shape(part, legend) + "]";
  }
  return text;
}

/// The instructions, and all that goes into reading their outcome. Places in the source are left out.
std::string spell_program(const Lowered& lowered) {
  const Legend& legend = lowered.legend;
  return ir::print(lowered.program) + spell_shape(legend.outcome, legend) + legend.measure +
         legend.measure_size.get_str();
}

std::string with_alias(const std::string& text, const Alias& alias) {
  return report::filled(text, (alias.folder / "").string(), alias.name);
}

}  // namespace

Version::Version(const link::Request& request, const Limits& limits, ask::Method method,
                 const std::optional<Alias>& alias)
    : method_(std::move(method)) {
  compilation.limits = limits;
  const bool is_loaded = compilation.load(request);
  diagnostics_ = compilation.diagnostics.take();
  errors_ = static_cast<std::size_t>(std::count_if(diagnostics_.begin(), diagnostics_.end(), is_error));
  is_usable_ = is_loaded || has_errors_only_in_jobs(request);
  if (alias) {
    rename_files(*alias);
  }
}

bool Version::has_errors_only_in_jobs(const link::Request& request) const {
  // A compilation that failed may have no ruleset to show, so this links it again.
  Sources again;
  Diagnostics of_linking;
  const auto ruleset = link::link(request, again, of_linking);
  if (!ruleset || of_linking.error_count() > 0 || errors_ == 0) {
    return false;
  }
  return std::all_of(diagnostics_.begin(), diagnostics_.end(), [&](const Diagnostic& diagnostic) {
    const auto holds_it = [&](const link::Declaration& declaration) {
      return covers(declaration.syntax.span, diagnostic.span) && link::goes_by_title(link::kind_of(declaration.syntax));
    };
    return !is_error(diagnostic) || std::any_of(ruleset->declarations.begin(), ruleset->declarations.end(), holds_it);
  });
}

void Version::rename_files(const Alias& alias) {
  Sources renamed;
  const std::uint32_t count = compilation.sources.add("", "").file;
  for (std::uint32_t file = 1; file < count; ++file) {
    const Span whole{file, 0, std::numeric_limits<std::uint32_t>::max()};
    const std::filesystem::path path = sources().name(whole);
    renamed.add(with_alias(path.lexically_normal().string(), alias), std::string(sources().text(whole)));
  }
  text_as_read_ = std::exchange(compilation.sources, std::move(renamed));
  for (Diagnostic& diagnostic : diagnostics_) {
    diagnostic.text = with_alias(diagnostic.text, alias);
  }
}

std::vector<Ask> Version::saved_questions() const {
  std::vector<Ask> saved;
  for (const link::Declaration& declaration : compilation.ruleset().declarations) {
    if (const auto* question = std::get_if<ast::Question>(&declaration.syntax.node)) {
      saved.push_back({declaration.syntax.name.text, std::string(sources().text(question->query->span)), true});
    }
  }
  return saved;
}

std::optional<check::Job> Version::job_for(const Ask& asked) {
  if (!asked.is_saved) {
    return compilation.check_query(asked.query);
  }
  for (const link::Declaration& declaration : compilation.ruleset().declarations) {
    if (std::holds_alternative<ast::Question>(declaration.syntax.node) && declaration.syntax.name.text == asked.title) {
      for (const Diagnostic& diagnostic : diagnostics_) {
        if (is_error(diagnostic) && covers(declaration.syntax.span, diagnostic.span)) {
          compilation.diagnostics.add(diagnostic);
        }
      }
    }
  }
  const std::vector<check::Job>& jobs = compilation.model().questions;
  const auto job =
      std::find_if(jobs.begin(), jobs.end(), [&](const check::Job& each) { return each.title == asked.title; });
  return job != jobs.end() && compilation.diagnostics.error_count() == 0 ? std::optional(*job) : std::nullopt;
}

const Reply& Version::reply_to(const Ask& asked, const Reply* other) {
  const auto [entry, is_new] = replies_.try_emplace({asked.is_saved ? "saved " + asked.title : "", asked.query});
  Reply& reply = entry->second;
  if (!is_new) {
    return reply;
  }
  reply.job = job_for(asked);
  const auto lowered = reply.job ? compilation.lower(*reply.job, Narration::off) : std::nullopt;
  reply.errors = compilation.diagnostics.take();
  std::erase_if(reply.errors, std::not_fn(is_error));
  if (!lowered) {
    return reply;
  }
  reply.program = spell_program(*lowered);
  reply.is_reused = other != nullptr && other->odds && other->program == reply.program;
  if (reply.is_reused) {
    reply.odds = other->odds;
    reply.odds->assumptions = lowered->assumptions;
    return reply;
  }
  ask::Answer answer = ask::answer(*lowered, compilation.limits, method_);
  if (auto* failure = std::get_if<ask::Failure>(&answer)) {
    reply.errors.push_back(std::move(failure->diagnostic));
  } else {
    reply.odds = std::move(std::get<ask::Odds>(answer));
  }
  return reply;
}

}  // namespace drillbook::diff
