#include "tools/ask/own_file.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>

#include <system_error>

namespace drillbook::ask {
namespace {

std::filesystem::path real_folder_of(const char* file) {
  std::error_code unknown;
  return file != nullptr ? std::filesystem::canonical(file, unknown).parent_path() : std::filesystem::path();
}

OwnFile find_own_file() {
  static const char landmark = 0;
  Dl_info ignored;
  void* found = nullptr;
  if (dladdr1(&landmark, &ignored, &found, RTLD_DL_LINKMAP) != 0) {
    // The loader names every file but the program.
    if (const char* name = static_cast<const link_map*>(found)->l_name; *name != '\0') {
      return {real_folder_of(name), true};
    }
  }
  // Read first, because the link still tells the folder after an upgrade has replaced the program.
  std::error_code no_proc;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", no_proc);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the system gives every such value as a number.
  return {no_proc ? real_folder_of(reinterpret_cast<const char*>(getauxval(AT_EXECFN))) : program.parent_path()};
}

// A library may be loaded by a relative path, which holds only until its host changes folder.
[[maybe_unused]] const OwnFile& found_at_load = own_file();

}  // namespace

const OwnFile& own_file() {
  static const OwnFile file = find_own_file();
  return file;
}

}  // namespace drillbook::ask
