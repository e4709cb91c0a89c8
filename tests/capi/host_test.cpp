// The host and the library do not disturb each other.
#include <llvm/Support/ErrorHandling.h>
#include <pthread.h>

#include <catch2/catch.hpp>
#include <cfenv>
#include <csignal>
#include <filesystem>
#include <future>
#include <optional>
#include <set>

#include "compiler/jit/native_code.h"
#include "tests/capi/calling.h"
#include "tests/tools/harness.h"

namespace drillbook::testing {
namespace {

TEST_CASE("a fatal error in LLVM does not end the process") {
  const jit::NativeCode::Fill fail = [](LLVMModuleRef /*module*/) { llvm::report_fatal_error("no"); };
  CHECK(jit::NativeCode({fail, fail}, jit::Effort::least).run_trials() == nullptr);
}

TEST_CASE("the caller's rounding mode changes no answer, and is kept") {
  const Ruleset dice = loaded("");
  const auto ask = [&] { return json_of(call(drillbook_odds, dice.get(), "7d6.highest(3) + d7", nullptr)); };
  const std::string usual = ask();
  std::fesetround(FE_UPWARD);
  const std::string upward = ask();
  const int mode = std::fegetround();
  std::fesetround(FE_TONEAREST);
  CHECK(upward == usual);
  CHECK(mode == FE_UPWARD);
}

TEST_CASE("a caller with a small stack may ask a deep query") {
  struct Work {
    std::string query = std::string(100, '(') + "d6" + std::string(100, ')');
    Reply reply;
  } work;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  REQUIRE(pthread_attr_setstacksize(&attributes, std::max<std::size_t>(1 << 16, PTHREAD_STACK_MIN)) == 0);
  const auto ask = [](void* address) -> void* {
    auto& [query, reply] = *static_cast<Work*>(address);
    reply = call(drillbook_odds, loaded("").get(), query.c_str(), nullptr);
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, ask, &work) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  CHECK(drillbook_result_outcome_count(work.reply.get()) == 6);
}

std::set<Path> running_threads() {
  const std::filesystem::directory_iterator threads("/proc/self/task");
  return {begin(threads), end(threads)};
}

/// Nothing if the thread has ended.
std::optional<bool> blocks_ctrl_c(const Path& thread) {
  const std::string status = read_file(thread / "status");
  const std::size_t mask = status.find("SigBlk:");
  if (mask == std::string::npos || contains(status, "Threads:\t0")) {
    return std::nullopt;
  }
  return (std::stoull(status.substr(mask + 7), nullptr, 16) >> (SIGINT - 1U) & 1U) != 0;
}

TEST_CASE("signals go to the caller while it waits, and never to the library's threads") {
  const Ruleset dice = loaded("");
  const Options options = options_of({{DRILLBOOK_ENGINE, DRILLBOOK_ENGINE_INTERPRETER}, {DRILLBOOK_THREADS, 2}});
  const Path caller = std::filesystem::canonical("/proc/thread-self").filename();
  bool is_seen = false;
  bool library_takes_signals = false;
  std::set<Path> hosts = running_threads();
  auto watcher = std::async(std::launch::async, [&] {
    hosts.insert("/proc/self/task" / std::filesystem::canonical("/proc/thread-self").filename());
    for (int look = 0; look < 20'000 && !is_seen; ++look) {
      // The caller's mask is read between two sightings of the same threads, so it is read within a call.
      const std::set<Path> threads = running_threads();
      const bool caller_takes_signals = blocks_ctrl_c("/proc/self/task" / caller) == false;
      for (const Path& thread : threads) {
        library_takes_signals = library_takes_signals || (!hosts.contains(thread) && blocks_ctrl_c(thread) == false);
      }
      is_seen = caller_takes_signals && threads.size() >= hosts.size() + 2 && threads == running_threads();
    }
  });
  while (watcher.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    drillbook_simulate(dice.get(), "d6 * d6", options.get(), nullptr);
  }
  CHECK(is_seen);
  CHECK_FALSE(library_takes_signals);
}

}  // namespace
}  // namespace drillbook::testing
