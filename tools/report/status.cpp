#include "tools/report/status.h"

#include <string>
#include <utility>

#include "compiler/source/messages.h"

namespace drillbook::report {

Status status_after(Severity severity) {
  switch (severity) {
    case Severity::warning: return Status::fine;
    case Severity::limit: return Status::limit_reached;
    case Severity::error: break;
  }
  return Status::faulty_input;
}

void reword_path_help(Diagnostic& diagnostic, std::string_view help) {
  const std::string_view usual = drillbook::messages::file_missing.help;
  if (diagnostic.span.file == 0 && diagnostic.help.ends_with(usual)) {
    diagnostic.help.replace(diagnostic.help.size() - usual.size(), usual.size(), help);
  }
}

void conclude(Json& result, Status status, Json diagnostics) {
  result["ok"] = status == Status::fine;
  result["diagnostics"] = std::move(diagnostics);
}

}  // namespace drillbook::report
