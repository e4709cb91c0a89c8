#include "tools/packages/source.h"

#include <system_error>

#include "compiler/link/locate.h"
#include "tools/packages/messages.h"
#include "tools/packages/refusal.h"
#include "tools/packages/repository.h"

namespace drillbook::packages {
namespace {

std::filesystem::file_status kind_of(const Path& path) {
  std::error_code ignored;
  return std::filesystem::status(path, ignored);
}

bool is_bare_repository(const Path& path) {
  return is_regular_file(kind_of(path / "HEAD")) && is_directory(kind_of(path / "objects"));
}

Files files_from(Origin& origin) {
  const Path path = origin.source;
  if (is_url(origin.source) && link::ending_of(path) == ".zip") {
    throw archive::Error("only git repositories are downloaded, so save the zip and add that file");
  }
  if (!is_url(origin.source) && !exists(kind_of(path))) {
    throw archive::Error("there is no such file or folder");
  }
  if (is_url(origin.source) || !origin.tag.empty() || !origin.commit.empty() || is_bare_repository(path)) {
    return files_in_repository(origin);
  }
  return is_regular_file(kind_of(path)) && link::ending_of(path) != ".drill" ? files_in_zip(path) : files_at(path);
}

}  // namespace

void to_json(nlohmann::ordered_json& json, const Origin& origin) {
  json = {{"source", origin.source}, {"tag", origin.tag}, {"commit", origin.commit}, {"hash", origin.hash}};
}

void from_json(const nlohmann::ordered_json& json, Origin& origin) {
  origin = {json.value("source", ""), json.value("tag", ""), json.value("commit", ""),
            json.at("hash").get<std::string>()};
}

/// Git's own rule: a colon comes before any slash.
bool is_url(const std::string& source) { return source.find(':') < source.find('/'); }

Origin origin_named(const std::string& text, const std::string& tag) {
  Origin origin{text, tag};
  const std::size_t mark = text.find_last_of("#@:/");
  if (tag.empty() && !exists(kind_of(text)) && mark != std::string::npos && (text[mark] == '#' || text[mark] == '@')) {
    origin = {text.substr(0, mark), text.substr(mark + 1)};
  }
  if (exists(kind_of(origin.source))) {
    origin.source = link::identity_of(origin.source).string();
  }
  return origin;
}

Fetched fetch(const Origin& wanted) {
  Fetched fetched{wanted};
  try {
    if (printable(wanted.source + wanted.tag) != wanted.source + wanted.tag) {
      throw archive::Error("its name has a letter that cannot be shown");
    }
    fetched.files = files_from(fetched.origin);
  } catch (const archive::Error& error) {
    refuse(error.is_limit ? messages::too_large : messages::unreadable, {wanted.source, error.what()});
  }
  fetched.origin.hash = hash_of(fetched.files);
  return fetched;
}

}  // namespace drillbook::packages
