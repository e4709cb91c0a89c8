// libFuzzer's entry points. scripts/fuzz names the target in DRILLBOOK_FUZZ_TARGET, and the corpus in DRILLBOOK_CORPUS.
#include <cstdlib>
#include <fstream>

#include "tests/fuzz/mutator.h"

namespace {

using namespace drillbook::fuzz;

const Target& chosen_target() {
  static const char* name = std::getenv("DRILLBOOK_FUZZ_TARGET");
  static const Target& target = target_named(name != nullptr ? name : "");
  return target;
}

Mutator& mutator() {
  static Mutator one(chosen_target());
  return one;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t most);

int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  if (const char* corpus = std::getenv("DRILLBOOK_CORPUS")) {
    for (std::size_t i = 0; i < mutator().seeds.size(); ++i) {
      std::ofstream(std::filesystem::path(corpus) / ("seed-" + std::to_string(i))) << mutator().seeds[i];
    }
    unsetenv("DRILLBOOK_CORPUS");  // The processes that do the fuzzing need not write them again.
  }
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const bool is_accepted = chosen_target().run({reinterpret_cast<const char*>(bytes), size});
  return is_accepted || !chosen_target().wants_sound_text ? 0 : -1;  // -1 keeps it out of the corpus.
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t most, unsigned seed) {
  if (!chosen_target().wants_sound_text && seed % 4 == 0) {
    return LLVMFuzzerMutate(bytes, size, most);
  }
  const std::string text = mutator().mutate({bytes, bytes + size}, seed);
  return text.copy(reinterpret_cast<char*>(bytes), most);
}
}
#pragma GCC visibility pop
