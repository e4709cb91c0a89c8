// libFuzzer's entry points. scripts/fuzz names the target in DRILLBOOK_FUZZ_TARGET, and the corpus in DRILLBOOK_CORPUS.
#include <cstdlib>
#include <fstream>
#include <iostream>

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

std::size_t accepted_inputs = 0;

/// Each new way to be refused earns a place in the corpus, which soon holds little else. So half of all mutations start
/// from one of these. The first half stay, and the rest are the latest.
Texts sound_inputs;

void note_accepted(std::string_view input) {
  constexpr std::size_t half = 200;
  if (sound_inputs.size() < 2 * half) {
    sound_inputs.emplace_back(input);
  } else {
    sound_inputs[half + accepted_inputs % half] = input;
  }
  ++accepted_inputs;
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
  }
  return std::atexit([] { std::cerr << "stat::accepted_units: " << accepted_inputs << '\n'; });
}

int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(bytes), size);
  const bool is_accepted = chosen_target().run(input);
  if (is_accepted) {
    note_accepted(input);
  }
  return is_accepted || !chosen_target().wants_sound_text ? 0 : -1;  // -1 keeps it out of the corpus.
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t most, unsigned seed) {
  if (!chosen_target().wants_sound_text) {
    if (seed % 2 == 0 && !sound_inputs.empty()) {
      size = sound_inputs[seed / 8 % sound_inputs.size()].copy(reinterpret_cast<char*>(bytes), most);
    }
    if (seed / 2 % 4 == 0) {
      return LLVMFuzzerMutate(bytes, size, most);
    }
  }
  const std::string text = mutator().mutate({bytes, bytes + size}, seed);
  return text.copy(reinterpret_cast<char*>(bytes), most);
}
}
#pragma GCC visibility pop
