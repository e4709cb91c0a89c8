#include "tools/diff/revision.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <system_error>
#include <utility>
#include <vector>

#include "compiler/link/locate.h"
#include "compiler/source/read_file.h"
#include "tools/diff/messages.h"
#include "tools/os/git.h"

namespace drillbook::diff {
namespace {

namespace fs = std::filesystem;
using os::first_line;
using os::GitResult;
using os::run_git;
using os::TreeEntry;

constexpr std::size_t most_files = 10'000;
constexpr std::uint64_t most_bytes = std::uint64_t{512} << 20;

fs::path in_full(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

/// The path may be of something that has since been deleted.
fs::path nearest_folder(const fs::path& path) {
  std::error_code ignored;
  fs::path folder = in_full(path);
  while (!fs::is_directory(folder, ignored) && folder.has_relative_path()) {
    folder = folder.parent_path();
  }
  return folder;
}

/// From here on only git's own name for the tree is used, so the user's text reaches git just once, as an operand.
GitResult find_tree(const std::string& revision, const fs::path& folder, const fs::path& scratch) {
  if (revision.empty() || revision.starts_with('-')) {
    return {};
  }
  return run_git(folder, {"rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{tree}"}, scratch);
}

bool stays_inside(const fs::path& relative) {
  return !relative.empty() && relative.is_relative() &&
         std::find(relative.begin(), relative.end(), "..") == relative.end();
}

std::vector<TreeEntry> readable_blobs(const std::string& listing) {
  std::vector<TreeEntry> blobs;
  for (TreeEntry& blob : os::tree_entries(listing)) {
    const std::string ending = link::ending_of(blob.path);
    const bool is_text = ending == ".drill" || ending == ".csv" || ending == ".tsv" || ending == ".txt";
    if (blob.is_blob && (is_text || blob.is_link) && blob.size <= largest_file_bytes && stays_inside(blob.path)) {
      blobs.push_back(std::move(blob));
    }
  }
  // Links come last, so that nothing is written through one.
  std::stable_partition(blobs.begin(), blobs.end(), [](const TreeEntry& blob) { return !blob.is_link; });
  return blobs;
}

os::TemporaryFolder folder_for_git() {
  try {
    return {};
  } catch (const std::system_error& error) {
    throw make_diagnostic(messages::revision_unreadable, {}, {"the revision", error.what()});
  }
}

}  // namespace

bool is_revision(const std::string& name, const fs::path& path) {
  const os::TemporaryFolder scratch = folder_for_git();
  return find_tree(name, nearest_folder(path), scratch.path()).is_ok;
}

Snapshot::Snapshot(const std::string& revision, const fs::path& path)
    : temporary_(folder_for_git()), revision_(revision), path_(path), files_(temporary_.path() / "files") {
  const GitResult top = run_git(nearest_folder(path), {"rev-parse", "--show-toplevel"}, temporary_.path());
  if (!top.is_ok) {
    refuse(top.complaint);
  }
  top_ = in_full(first_line(top.out));
  const GitResult tree = find_tree(revision, top_, temporary_.path());
  if (!tree.is_ok) {
    refuse("there is no revision `" + revision + "`");
  }
  copy_files(first_line(tree.out));
  // As in git's own commands, the path may also start from the top of the repository.
  auto rules = copy_of(path);
  rules = rules ? rules : copy_of(top_ / path);
  if (!rules) {
    refuse("that revision has no rules at `" + path.string() + "`");
  }
  rules_ = *rules;
}

void Snapshot::refuse(const std::string& why) const {
  throw make_diagnostic(messages::revision_unreadable, {}, {revision_ + ":" + path_.string(), why});
}

void Snapshot::copy_files(const std::string& tree) const {
  const GitResult listing = run_git(top_, {"ls-tree", "-r", "-l", "-z", "--full-tree", tree}, temporary_.path());
  const std::vector<TreeEntry> blobs = readable_blobs(listing.out);
  std::string ids;
  std::uint64_t bytes = 0;
  for (const TreeEntry& blob : blobs) {
    ids += blob.id + "\n";
    bytes += blob.size;
  }
  if (blobs.size() > most_files || bytes > most_bytes) {
    throw make_diagnostic(messages::revision_too_large, {}, {revision_});
  }
  const GitResult contents = run_git(top_, {"cat-file", "--batch"}, temporary_.path(), ids);
  if (!listing.is_ok || !contents.is_ok) {
    refuse(listing.complaint + contents.complaint);
  }
  std::error_code error;
  for (const TreeEntry& blob : blobs) {
    fs::create_directories((files_ / blob.path).parent_path(), error);
  }
  std::string_view rest = contents.out;
  for (const TreeEntry& blob : blobs) {
    const auto text = os::take_blob(rest, blob);
    if (!text) {
      refuse("the repository lacks `" + blob.path.string() + "`");
    }
    if (blob.is_link) {
      fs::create_symlink(*text, files_ / blob.path, error);
    } else if (!(std::ofstream(files_ / blob.path, std::ios::binary) << *text << std::flush)) {
      refuse("`" + blob.path.string() + "` could not be copied to a temporary folder");
    }
  }
}

std::optional<fs::path> Snapshot::copy_of(const fs::path& original) const {
  const fs::path relative = in_full(original).lexically_relative(top_);
  std::error_code ignored;
  return stays_inside(relative) && fs::exists(files_ / relative, ignored) ? std::optional(files_ / relative)
                                                                          : std::nullopt;
}

link::Request Snapshot::redirect(link::Request request) const {
  request.rules = rules_.string();
  for (std::string& variant : request.variants) {
    variant = link::looks_like_path(variant) ? copy_of(variant).value_or(variant).string() : variant;
  }
  std::vector<fs::path> folders;
  folders.reserve(request.ruleset_folders.size());
  for (const fs::path& folder : request.ruleset_folders) {
    folders.push_back(copy_of(folder).value_or(folder));
  }
  request.ruleset_folders = std::move(folders);
  request.stdlib_folder = copy_of(request.stdlib_folder).value_or(request.stdlib_folder);
  return request;
}

}  // namespace drillbook::diff
