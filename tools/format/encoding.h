// Writes text back in the way that its file was saved.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace drillbook::format {

/// `text` in the encoding, byte order mark and commonest line end of `original`. Nothing if the original has bytes
/// that mean nothing in its encoding, since those would be lost.
std::optional<std::string> encode_like(std::string_view original, std::string_view text);

}  // namespace drillbook::format
