// A result in the making.
#pragma once

#include <vector>

#include "compiler/army/verdict.h"
#include "tools/ask/odds.h"
#include "tools/capi/result.h"
#include "tools/report/status.h"

namespace drillbook::capi {

class Reply {
 public:
  void report(Diagnostic diagnostic, const Sources& sources);
  void report_all(const std::vector<Diagnostic>& diagnostics, const Sources& sources);
  /// For what has no place in any file.
  void report(const Message& message, const std::vector<std::string>& arguments = {});

  void give_odds(const ask::Odds& odds, const Sources& sources);
  void give_verdict(const army::Verdict& verdict, const Sources& sources);

  drillbook_result finish() &&;

  report::Status status = report::Status::fine;
  report::Json json = report::Json::object();

 private:
  void tell(const Diagnostic& diagnostic, const Sources& sources);

  report::Json diagnostics_ = report::Json::array();
  drillbook_result result_;
};

}  // namespace drillbook::capi
