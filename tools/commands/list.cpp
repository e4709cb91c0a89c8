#include "tools/ask/library.h"
#include "tools/packages/command_line.h"
#include "tools/report/table.h"

namespace drillbook::cli {
namespace {

std::string provenance(const packages::Shelved& shelved) {
  if (!shelved.origin) {
    return "copied in by hand";
  }
  return shelved.origin->source + (shelved.origin->tag.empty() ? "" : " at " + shelved.origin->tag);
}

void list_packages(Session& session) {
  std::vector<report::Column> columns;
  for (const char* heading : {"Name", "Version", "Title", "Licence", "From"}) {
    columns.push_back({heading, false});
  }
  const auto add_row = [&](const packages::Package& package, const std::string& from) {
    auto column = columns.begin();
    for (const std::string& cell : {package.name, package.version, package.title, package.licence, from}) {
      (column++)->cells.push_back(printable(cell));
    }
  };
  session.result = {{"packages", report::Json::array()}, {"shipped", report::Json::array()}};
  packages::attempt(session, [&] {
    for (const packages::Shelved& shelved : packages::shelved_in(packages::installed_folder())) {
      const bool is_edited = shelved.is_edited();
      const bool is_hidden = ask::is_hidden_by_shipped(shelved.package.name);
      add_row(shelved.package, provenance(shelved) + (is_edited ? ", edited since" : "") +
                                   (is_hidden ? ", hidden by the shipped one" : ""));
      report::Json json = packages::package_json(shelved);
      json["edited"] = is_edited;
      json["hidden"] = is_hidden;
      session.result["packages"].push_back(json);
    }
  });
  for (const packages::Shelved& shelved : packages::shelved_in(ask::shipped_rulesets())) {
    add_row(shelved.package, "shipped");
    session.result["shipped"].push_back(packages::package_json(shelved));
  }
  session.print(report::lay_out(columns, session.style().colour));
}

[[maybe_unused]] const bool list_added = add_command({
    .rank = 171,
    .name = "list",
    .summary = "Shows the installed and shipped rulesets",
    .examples = {"--json"},
    .run = list_packages,
});

}  // namespace
}  // namespace drillbook::cli
