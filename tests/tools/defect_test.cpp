// No input is known to bring about a defective program, so this test adds a command that makes one.
#include <fcntl.h>
#include <unistd.h>

#include <catch2/catch.hpp>

#include "tests/tools/harness.h"
#include "tools/ask/answer.h"
#include "tools/cli/command.h"
#include "tools/cli/run.h"

namespace drillbook::testing {
namespace {

void answer_with_no_entry(cli::Session& /*session*/) { ask::answer(Lowered{}, {}, {}); }

TEST_CASE("A defective program reaches no engine, and is not blamed on the user", "[commands]") {
  INFO("internal-fault");
  cli::add_command({.name = "defect", .run = answer_with_no_entry});
  const Scratch scratch;
  const Path log = scratch.folder() / "log";
  const int standard_error = dup(STDERR_FILENO);
  const int captured = creat(log.c_str(), S_IRUSR | S_IWUSR);
  dup2(captured, STDERR_FILENO);
  const int status = cli::run({"defect"});
  dup2(standard_error, STDERR_FILENO);
  close(captured);
  close(standard_error);

  CHECK(status == 1);
  CHECK_THAT(read_file(log), Catch::Contains("fault in Drillbook itself") && Catch::Contains("defective program"));
}

}  // namespace
}  // namespace drillbook::testing
