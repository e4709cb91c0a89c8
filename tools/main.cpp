#include "tools/cli/process.h"
#include "tools/cli/run.h"

int main(int count, char** words) {
  return drillbook::cli::run_process([&] { return drillbook::cli::run({words + 1, words + count}); });
}
