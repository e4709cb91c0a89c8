#include "tools/archive/zip.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <filesystem>
#include <memory>
#include <set>
#include <utility>

namespace drillbook::archive {
namespace {

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipSource = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

struct Entry {
  zip_uint64_t index;
  std::string name;
  std::uint64_t size;
};

ZipSource source_of(std::string_view bytes) {
  return {zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free};
}

/// Null if it cannot be opened.
Zip open_zip(const ZipSource& source, int flags) {
  Zip zip(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
  if (zip) {
    zip_source_keep(source.get());  // The archive frees it too.
  }
  return zip;
}

bool is_special(zip_t* zip, zip_uint64_t index) {
  zip_uint8_t system = 0;
  zip_uint32_t attributes = 0;
  zip_file_get_external_attributes(zip, index, 0, &system, &attributes);
  const zip_uint32_t kind = (attributes >> 16U) & S_IFMT;
  return system == ZIP_OPSYS_UNIX && kind != 0 && kind != S_IFREG;
}

/// Everything that can be refused without inflating is refused here.
std::vector<Entry> entries_of(zip_t* zip, Allowance& allowance) {
  std::vector<Entry> entries;
  std::set<std::string> names;
  const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip, 0));
  for (zip_uint64_t index = 0; index < count; ++index) {
    zip_stat_t facts;
    if (zip_stat_index(zip, index, 0, &facts) != 0 || facts.name == nullptr) {
      throw Error("its list of files is damaged");
    }
    const std::string_view written = facts.name;
    if (written.ends_with('/') || written.ends_with('\\')) {
      continue;
    }
    std::string name = confined_name(written);
    if (is_special(zip, index)) {
      throw Error(fmt::format("`{}` is a link or a device, not a plain file", name));
    }
    if (facts.encryption_method != ZIP_EM_NONE) {
      throw Error(fmt::format("`{}` needs a password", name));
    }
    if (!names.insert(name).second) {
      throw Error(fmt::format("it has two files named `{}`", name));
    }
    allowance.take_file(facts.size);
    entries.push_back({index, std::move(name), facts.size});
  }
  return entries;
}

/// The stated size was charged to the allowance, so a member that outgrows it is stopped there.
std::string inflated(zip_t* zip, const Entry& entry) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(zip, entry.index, 0), zip_fclose);
  if (!file) {
    throw Error(fmt::format("`{}` cannot be opened ({})", entry.name, zip_strerror(zip)));
  }
  std::string bytes;
  std::array<char, std::size_t{1} << 16> piece;
  while (const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size())) {
    if (count < 0) {
      throw Error(fmt::format("`{}` is damaged ({})", entry.name, zip_file_strerror(file.get())));
    }
    bytes.append(piece.data(), static_cast<std::size_t>(count));
    if (bytes.size() > entry.size) {
      throw Error(fmt::format("`{}` is larger than the archive says", entry.name));
    }
  }
  return bytes;
}

/// A zip keeps local time, so this is the same date in the file wherever it is written.
std::time_t fixed_date() {
  std::tm noon{};
  noon.tm_year = 100;
  noon.tm_mday = 1;
  noon.tm_hour = 12;
  noon.tm_isdst = -1;
  return std::mktime(&noon);
}

void add_member(zip_t* zip, const Member& member) {
  const ZipSource source = source_of(member.bytes);
  const zip_int64_t added = zip_file_add(zip, member.name.c_str(), source.get(), ZIP_FL_ENC_GUESS);
  if (added < 0) {
    throw Error(fmt::format("`{}` cannot be added ({})", member.name, zip_strerror(zip)));
  }
  zip_source_keep(source.get());
  const auto index = static_cast<zip_uint64_t>(added);
  zip_file_set_mtime(zip, index, fixed_date(), 0);
  zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, zip_uint32_t{S_IFREG | 0644} << 16U);
}

}  // namespace

void Allowance::take_file(std::uint64_t size) {
  if (files == 0) {
    throw Error("it has more than 10,000 files, which is the limit", true);
  }
  if (size > bytes) {
    throw Error(fmt::format("it holds more than {} MB, which is the limit", most_bytes >> 20U), true);
  }
  --files;
  bytes -= size;
}

bool is_zip(std::string_view bytes) { return bytes.starts_with("PK\x03\x04") || bytes.starts_with("PK\x05\x06"); }

std::string confined_name(std::string_view name) {
  std::string slashed(name);
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  const std::filesystem::path path = slashed;
  const std::string plain = path.lexically_normal().string();
  if (plain.empty() || plain == "." || plain.ends_with('/') || path.is_absolute() || plain.substr(1, 2) == ":/" ||
      std::find(path.begin(), path.end(), "..") != path.end()) {
    throw Error(fmt::format("the name `{}` leads outside its folder", name));
  }
  return plain;
}

std::vector<Member> read_zip(std::string_view bytes, Allowance& allowance) {
  if (!is_zip(bytes)) {
    throw Error("it is not a zip file");
  }
  const ZipSource source = source_of(bytes);
  const Zip zip = open_zip(source, ZIP_RDONLY);
  if (!zip) {
    throw Error("it is damaged or cut short");
  }
  std::vector<Member> members;
  for (const Entry& entry : entries_of(zip.get(), allowance)) {
    members.push_back({entry.name, inflated(zip.get(), entry)});
  }
  return members;
}

std::vector<Member> read_zip(std::string_view bytes) {
  Allowance allowance;
  return read_zip(bytes, allowance);
}

std::string write_zip(const std::vector<Member>& members) {
  const ZipSource source = source_of({});
  Zip zip = open_zip(source, ZIP_TRUNCATE);
  if (!zip) {
    throw Error("no archive could be begun");
  }
  for (const Member& member : members) {
    add_member(zip.get(), member);
  }
  if (zip_close(zip.get()) != 0) {
    throw Error(zip_strerror(zip.get()));
  }
  [[maybe_unused]] const zip_t* const closed = zip.release();
  zip_stat_t facts;
  if (zip_source_stat(source.get(), &facts) != 0 || zip_source_open(source.get()) != 0) {
    throw Error("there is nothing to put in it");
  }
  std::string bytes(facts.size, '\0');
  zip_source_read(source.get(), bytes.data(), bytes.size());
  zip_source_close(source.get());
  return bytes;
}

}  // namespace drillbook::archive
