#include "tools/lsp/hover.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "compiler/link/locate.h"
#include "tools/inventory/layers.h"

namespace drillbook::lsp {
namespace {

constexpr int most_lines_quoted = 16;

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    escaped += std::string_view("\\`*_[]<>&#|~").find(letter) != std::string_view::npos ? "\\" : "";
    escaped += letter;
  }
  return escaped;
}

/// More backticks than the code has in a row.
std::string fence_for(const std::string& code, std::string fence) {
  while (code.find(fence) != std::string::npos) {
    fence += fence;
  }
  return fence;
}

std::string first_line_as_code(std::string_view text) {
  const std::size_t end = text.find('\n');
  const bool is_block = end != std::string_view::npos && trimmed(text.substr(0, end)).ends_with('{');
  std::string code;
  for (const char letter : printable(is_block ? std::string(text.substr(0, end)) + " ... }" : std::string(text))) {
    if (letter != ' ' || !code.ends_with(' ')) {
      code += letter;
    }
  }
  const std::string fence = fence_for(code, "`");
  return fence.size() == 1 ? fence + code + fence : fence + " " + code + " " + fence;
}

std::string code_block(std::string_view text) {
  std::string code;
  for (int line = 0; !text.empty() && line < most_lines_quoted; ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    code += printable(text.substr(0, end)) + "\n";
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  const std::string fence = fence_for(code, "```");
  return fence + "drill\n" + code + (text.empty() ? "" : "  ...\n") + fence;
}

std::string link_to(const Sources& sources, Span span) {
  const Path path = link::identity_of(sources.name(span));
  const int line = sources.position(span).line;
  return fmt::format("[{}:{}]({}#L{})", markdown_text(path.filename().string()), line, uri_of(path), line);
}

/// The comment lines directly above a line, or above its `assume` lines.
std::string comment_above(const Sources& sources, Span place) {
  std::string comment;
  for (Span line = sources.line(place); line.begin > 0;) {
    line = sources.line({line.file, line.begin - 1, line.begin - 1});
    const std::string_view text = trimmed(sources.text(line));
    if (text.starts_with('#')) {
      comment.insert(0, std::string(trimmed(text.substr(1))) + " ");
    } else if (!text.starts_with("assume ")) {
      break;
    }
  }
  return std::string(trimmed(comment));
}

std::string row_text(const link::Unit& unit, const Sources& sources) {
  std::string text;
  for (const link::Cell& cell : unit.cells) {
    text += cell.text.empty() ? "" : cell.column.text + ": " + cell.text.text + "\n";
  }
  for (const ast::Setting& setting : unit.settings) {
    text += fmt::format("{}: {}  # amended\n", setting.field.text, sources.text(setting.value->span));
  }
  for (const ast::Expr& rule : unit.rules) {
    text += fmt::format("has {}\n", sources.text(rule->span));
  }
  return text;
}

/// The routine at which effects on the thing aim.
int aim_of(const Thing& thing, const check::Model& model) {
  return thing.kind == Thing::Kind::routine ? thing.id
         : thing.kind == Thing::Kind::field ? model.fields[thing.id].stat
                                            : check::no_id;
}

/// Tells a routine from others of its name, and holds from one analysis to another.
std::string key_of(const check::Model& model, const check::Routine& routine) {
  return routine.field == check::no_id ? routine.name
                                       : model.records[model.fields[routine.field].record].name + "." + routine.name;
}

struct EffectLists {
  std::vector<std::string> modifiers;
  std::vector<std::string> others;

  void add(const Analysis& analysis, const check::Routine& routine) {
    const check::Context& context = analysis.checker->context();
    for (const check::Modifier& modifier : routine.modifiers) {
      add_line(modifiers, analysis, modifier.guard);
    }
    for (const check::Trigger& trigger : routine.triggers) {
      add_line(others, analysis, trigger.guard);
    }
    if (routine.roll) {
      for (const Thing& part : roll_parts(context, *routine.roll)) {
        add(analysis, context.model.routines[part.id]);
      }
      for (const check::Reroll& reroll : routine.roll->rerolls) {
        add_line(others, analysis, reroll.guard);
      }
    }
  }

  static void add_line(std::vector<std::string>& lines, const Analysis& analysis, const check::Guard& guard) {
    const std::string& title = analysis.checker->model().rules[guard.rule].title;
    const link::Layer& layer = analysis.ruleset->layers[guard.layer];
    const std::string line =
        fmt::format("- {}{} ({}, {})", title.empty() ? "" : markdown_text(title) + ": ",
                    first_line_as_code(analysis.sources.text(guard.span)), markdown_text(inventory::layer_title(layer)),
                    link_to(analysis.sources, guard.span));
    if (std::ranges::find(lines, line) == lines.end()) {
      lines.push_back(line);
    }
  }
};

std::string list_under(const std::string& heading, const std::vector<std::string>& lines) {
  std::string text = lines.empty() ? "" : "\n\n**" + heading + "**\n";
  for (const std::string& line : lines) {
    text += "\n" + line;
  }
  return text;
}

std::string effects_text(const check::Routine& routine, const Analysis& analysis, const Workspace& workspace) {
  EffectLists lists;
  lists.add(analysis, routine);
  const std::string key = key_of(analysis.checker->model(), routine);
  const Path top = link::identity_of(analysis.ruleset->layers[analysis.ruleset->top].file);
  for (const Project* project : workspace.projects()) {
    const Analysis& other = *project->usable;
    if (&other == &analysis || !other.files.contains(top)) {
      continue;
    }
    for (const check::Routine& same : other.checker->model().routines) {
      if (same.kind == routine.kind && key_of(other.checker->model(), same) == key) {
        lists.add(other, same);
      }
    }
  }
  return list_under("Modifiers", lists.modifiers) + list_under("Triggers and rerolls", lists.others);
}

}  // namespace

std::string hover_text(const Thing& thing, const Analysis& analysis, const Workspace& workspace) {
  const check::Model& model = analysis.checker->model();
  const Sources& sources = analysis.sources;
  const auto& declarations = analysis.ruleset->declarations;
  const auto declaration = std::ranges::find_if(declarations, [&](const link::Declaration& each) {
    return each.syntax.name.span == thing.span && thing.kind != Thing::Kind::local;
  });
  const bool is_declaration = declaration != declarations.end();

  std::string text = first_line_as_code(thing.name);
  text +=
      thing.title.empty() || thing.title == check::spaced(thing.name) ? "" : " \"" + markdown_text(thing.title) + "\"";
  text += " is " + markdown_text(thing.what);
  if (thing.span.file == 0) {
    return text;
  }
  text += " (" + link_to(sources, thing.span) + ")\n\n";
  const Span line = sources.line(thing.span);
  text += code_block(thing.kind == Thing::Kind::unit ? row_text(analysis.ruleset->units[thing.id], sources)
                     : is_declaration ? sources.text({line.file, line.begin, declaration->syntax.span.end})
                                      : trimmed(sources.text(line)));
  if (const auto* rule = is_declaration ? std::get_if<ast::Rule>(&declaration->syntax.node) : nullptr;
      rule != nullptr && !rule->text.empty()) {
    text += "\n\n" + markdown_text(rule->text);
  }
  if (const std::string comment = comment_above(sources, thing.span);
      !comment.empty() && (is_declaration || thing.kind == Thing::Kind::field)) {
    text += "\n\n" + markdown_text(comment);
  }
  for (const int assumption : thing.assumptions) {
    text += "\n\n**Assumes:** " + markdown_text(model.assumptions[assumption].reason.text);
  }
  const int aim = aim_of(thing, model);
  return text + (aim == check::no_id ? "" : effects_text(model.routines[aim], analysis, workspace));
}

}  // namespace drillbook::lsp
