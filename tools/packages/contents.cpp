#include "tools/packages/contents.h"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <system_error>
#include <utility>

#include "compiler/link/locate.h"
#include "tools/os/save.h"

namespace drillbook::packages {
namespace {

namespace fs = std::filesystem;

constexpr int most_folders_deep = 16;

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string charged_bytes(const Path& file, archive::Allowance& allowance) {
  allowance.take_file(fs::file_size(file));
  auto bytes = os::whole_file(file);
  if (!bytes) {
    throw archive::Error(fmt::format("`{}` cannot be opened", file.filename().string()));
  }
  return std::move(*bytes);
}

Files files_in_folder(const Path& folder, archive::Allowance& allowance) {
  Files files;
  for (fs::recursive_directory_iterator entry(folder); entry != fs::recursive_directory_iterator(); ++entry) {
    const Path name = entry->path().lexically_relative(folder);
    const fs::file_status status = entry->symlink_status();
    if (is_litter(name)) {
      entry.disable_recursion_pending();
    } else if (is_regular_file(status)) {
      files.push_back({name.string(), charged_bytes(entry->path(), allowance)});
    } else if (!is_directory(status)) {
      throw archive::Error(fmt::format("`{}` is a link or a device, not a plain file", name.string()));
    }
  }
  return files;
}

/// `pack` and `lock` leave these beside the rules.
bool is_by_product(const Path& name) {
  return !name.has_parent_path() && (link::ending_of(name) == ".zip" || link::ending_of(name) == ".lock");
}

}  // namespace

bool is_litter(const Path& relative) {
  return std::any_of(relative.begin(), relative.end(),
                     [](const Path& part) { return part.string().starts_with('.') || part == "__MACOSX"; });
}

Files tidied(Files files) {
  std::erase_if(files, [](const archive::Member& file) { return is_litter(file.name) || is_by_product(file.name); });
  for (const archive::Member& file : files) {
    if (std::count(file.name.begin(), file.name.end(), '/') > most_folders_deep) {
      throw archive::Error(fmt::format("its folders are more than {} deep, which is the limit", most_folders_deep),
                           true);
    }
    if (archive::confined_name(file.name) != file.name || printable(file.name) != file.name) {
      throw archive::Error(fmt::format("the name `{}` has a backslash or a letter that cannot be shown", file.name));
    }
  }
  std::sort(files.begin(), files.end(), [](const auto& one, const auto& other) { return one.name < other.name; });
  return files;
}

Files files_at(const Path& path) {
  archive::Allowance allowance;
  try {
    return tidied(is_directory(path) ? files_in_folder(path, allowance)
                                     : Files{{path.filename().string(), charged_bytes(path, allowance)}});
  } catch (const fs::filesystem_error& error) {
    throw archive::Error(fmt::format("{} ({})", error.code().message(), error.path1().string()));
  }
}

Files files_in_zip(const Path& path) {
  archive::Allowance packed;
  Files files = archive::read_zip(charged_bytes(path, packed));
  std::erase_if(files, [](const archive::Member& file) { return is_litter(file.name); });
  const std::string wrapper = files.empty() ? "" : files.front().name.substr(0, files.front().name.find('/')) + "/";
  if (std::all_of(files.begin(), files.end(), [&](const auto& file) { return file.name.starts_with(wrapper); })) {
    for (archive::Member& file : files) {
      file.name.erase(0, wrapper.size());
    }
  }
  return tidied(std::move(files));
}

std::string hash_of(const Files& files) {
  std::string listing;
  for (const archive::Member& file : files) {
    listing += fmt::format("{}  {}\n", sha256(file.bytes), file.name);
  }
  return "sha256:" + sha256(listing);
}

std::string hash_at(const Path& path) {
  try {
    return hash_of(files_at(path));
  } catch (const archive::Error&) {
    return "";
  }
}

void write_files(const Files& files, const Path& folder) {
  fs::create_directories(folder);
  for (const archive::Member& file : files) {
    fs::create_directories((folder / file.name).parent_path());
    if (const std::error_code error = os::create_file(folder / file.name, file.bytes)) {
      throw std::system_error(error, file.name);
    }
  }
}

}  // namespace drillbook::packages
