#include "tools/serve/load_listener.h"

#include <dlfcn.h>

#include <filesystem>

#include "tools/ask/own_file.h"

namespace drillbook::serve {

std::unique_ptr<Listener> load_listener(std::string& reason) {
  const std::filesystem::path& folder = ask::own_file().folder;
  const std::filesystem::path installed = (folder / DRILLBOOK_HTTP_MODULE).lexically_normal();
  const std::filesystem::path beside = folder / installed.filename();  // As in the build folder.
  std::error_code unknown;
  void* module = dlopen((std::filesystem::exists(beside, unknown) ? beside : installed).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = module != nullptr ? dlsym(module, "drillbook_new_listener") : nullptr;
  if (entry == nullptr) {
    reason = dlerror();
    return nullptr;
  }
  return std::unique_ptr<Listener>(reinterpret_cast<decltype(&drillbook_new_listener)>(entry)());
}

}  // namespace drillbook::serve
