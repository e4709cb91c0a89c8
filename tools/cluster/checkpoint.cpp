#include "tools/cluster/checkpoint.h"

#include <fmt/core.h>
#include <zlib.h>

#include <optional>

#include "runtime/ir/serialise.h"
#include "tools/cluster/messages.h"

namespace drillbook::cluster {
namespace {

// The file is a line with its format, a line with the digest of the rest, and the serialised Checkpoint.
constexpr std::string_view heading = "drillbook checkpoint, format ";
constexpr std::string_view format_version = "1";

std::string digest_line(std::string_view body) { return fmt::format("{:08x}", digest_of(body)); }

std::optional<std::string_view> take_line(std::string_view& bytes) {
  const std::size_t end = bytes.find('\n');
  if (end == std::string_view::npos) {
    return std::nullopt;
  }
  return std::exchange(bytes, bytes.substr(end + 1)).substr(0, end);
}

std::optional<std::string> change_between(const Identity& then, const Identity& now) {
  if (then.release != now.release) {
    return fmt::format("it was made by Drillbook {}, and this is {}", then.release, now.release);
  }
  if (then.question != now.question) {
    return fmt::format("it is for another question, `{}`", then.question);
  }
  if (then.seed != now.seed) {
    return fmt::format("it is for seed {}, not {}", then.seed, now.seed);
  }
  if (then.rules != now.rules) {
    return "the rules have changed since it was made";
  }
  return std::nullopt;
}

}  // namespace

std::uint32_t digest_of(std::string_view bytes, std::uint32_t earlier) {
  if (bytes.empty()) {
    return earlier;  // Given a null pointer, zlib would start again.
  }
  return static_cast<std::uint32_t>(crc32_z(earlier, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string checkpoint_bytes(const Checkpoint& checkpoint) {
  const std::string body = ir::serialised(checkpoint);
  return fmt::format("{}{}\n{}\n", heading, format_version, digest_line(body)) + body;
}

Checkpoint read_checkpoint(std::string_view bytes, const std::string& file, const Identity& wanted) {
  const auto unreadable = [&](const std::string& cause) {
    return Refusal(messages::checkpoint_unreadable, file, cause);
  };
  if (!bytes.starts_with(heading)) {
    throw unreadable("it is some other kind of file");
  }
  if (const auto first = take_line(bytes); first && first->substr(heading.size()) != format_version) {
    throw unreadable(fmt::format("this release of Drillbook reads only format {}", format_version));
  }
  if (const auto digest = take_line(bytes); digest != digest_line(bytes)) {
    throw unreadable("it is damaged");
  }
  try {
    // The identity comes first, so that another release is told as such, whatever follows it.
    std::string_view front = bytes;
    if (const auto change = change_between(ir::take<Identity>(front), wanted)) {
      throw Refusal(messages::checkpoint_stale, file, *change);
    }
    return ir::deserialised<Checkpoint>(bytes);
  } catch (const ir::Unreadable&) {
    throw unreadable("it is damaged");
  }
}

}  // namespace drillbook::cluster
