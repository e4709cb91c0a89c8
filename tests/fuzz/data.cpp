// BattleScribe data and the small readers. An input's first byte picks the reader, and its second is passed over.
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "tests/fuzz/seeds.h"
#include "tests/fuzz/target.h"
#include "tools/archive/zip.h"
#include "tools/battlescribe/read.h"
#include "tools/battlescribe/roster.h"
#include "tools/cluster/checkpoint.h"
#include "tools/lsp/channel.h"
#include "tools/packages/lock_file.h"
#include "tools/packages/refusal.h"
#include "tools/packages/versions.h"
#include "tools/sweep/axes.h"

namespace drillbook::fuzz {
namespace {

void require_sound_package(const translate::Translation& translation) {
  std::vector<std::filesystem::path> paths;
  paths.reserve(translation.files.size());
  for (const translate::File& file : translation.files) {
    require(archive::confined_name(file.path) == file.path, "an import writes only within its package");
    paths.push_back(write_scratch("imported/" + file.path, file.text));
  }
  Compilation compilation;
  const bool is_loaded = compilation.load(scratch_request(paths.at(0)));
  std::filesystem::remove_all(paths[0].parent_path());
  require(is_loaded, "an imported package passes `check`:\n" + require_told(is_loaded, compilation));
}

bool import_files(std::string_view input) {
  std::vector<std::string> paths;
  for (const std::string_view file : files_in(input, 4)) {
    if (!file.empty()) {
      paths.push_back(write_scratch(fmt::format("data_{}.cat", paths.size()), file).string());
    }
  }
  const battlescribe::Reading reading = battlescribe::read_data(paths);
  rendered({reading.diagnostics.begin(), reading.diagnostics.end()}, {});
  for (const battlescribe::Game& game : reading.games) {
    const translate::Translation translation = translate::translate(game.system);
    require_sound_package(translation);
    battlescribe::import_rosters(game.rosters, translation);
  }
  return !reading.games.empty();
}

/// Mutation would never hit on the digest, so the input is also read with the right one in front.
bool read_checkpoint(std::string_view input) {
  const std::string empty = cluster::checkpoint_bytes({});
  const std::string heading = empty.substr(0, empty.find('\n'));
  const std::string sealed = fmt::format("{}\n{:08x}\n{}", heading, cluster::digest_of(input), input);
  const std::string saved =
      cluster::checkpoint_bytes(cluster::read_checkpoint(input.starts_with("drill") ? input : sealed, "run", {}));
  require(cluster::checkpoint_bytes(cluster::read_checkpoint(saved, "run", {})) == saved, "a checkpoint reads back");
  return true;
}

bool read_lock_file(std::string_view input) {
  const auto path = write_scratch("drillbook.lock", input);
  return !packages::lock_json(packages::read_lock(path), path).dump().empty();
}

bool read_manifest(std::string_view input) {
  write_scratch("described/described.drill", "ruleset described version \"1.2\"\n");
  const auto package = packages::describe(write_scratch("described/package.txt", input).parent_path(), "described");
  for (const auto& [name, least] : package.needs) {
    require(!packages::is_earlier(least, package.version) || !packages::is_earlier(package.version, least),
            "versions have an order");
  }
  return true;
}

bool read_frames(std::string_view input) {
  const int descriptor = open(write_scratch("frames", input).c_str(), O_RDONLY | O_CLOEXEC);
  lsp::Inbox inbox(descriptor);
  std::size_t bytes = 0;
  while (const auto body = inbox.next()) {
    bytes += body->size();
  }
  close(descriptor);
  require(bytes <= input.size(), "no byte is in two messages");
  return bytes > 0;
}

/// A query, and then an axis on each line.
bool read_sweep_axes(std::string_view input) {
  Texts lines = lines_in(input);
  const std::string query = lines.front();
  lines.erase(lines.begin());
  Compilation compilation;
  require(
      compilation.load(scratch_request(write_scratch("armies.drill", project_file("tests/fuzz/game/armies.drill")))),
      "the fixed game loads");
  compilation.diagnostics.take();
  std::erase(lines, "");
  const auto axes = sweep::read_axes(compilation, lines, query.empty() ? std::nullopt : std::optional(query));
  require_told(axes.has_value(), compilation);
  return axes.has_value();
}

}  // namespace

bool fuzz_data(std::string_view input) {
  if (input.size() < 2) {
    return false;
  }
  const std::string_view rest = input.substr(2);
  try {
    switch (input[0]) {
      case 'a': return read_sweep_axes(rest);
      case 'c': return read_checkpoint(rest);
      case 'f': return read_frames(rest);
      case 'l': return read_lock_file(rest);
      case 'p': return read_manifest(rest);
      default: return import_files(rest);
    }
  } catch (const battlescribe::Refusal& refusal) {
    rendered({refusal.diagnostic}, {});
  } catch (const cluster::Refusal& refusal) {
    rendered({refusal.diagnostic}, {});
  } catch (const packages::Refusal& refusal) {
    rendered(refusal.diagnostics, refusal.sources);
  }
  return false;
}

}  // namespace drillbook::fuzz
