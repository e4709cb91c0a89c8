#include "tools/serve/listener.h"

#include <dlfcn.h>

#include <filesystem>

namespace drillbook::serve {

std::unique_ptr<Listener> load_listener(std::string& reason) {
  const std::filesystem::path built = DRILLBOOK_HTTP_MODULE;
  std::error_code unknown;
  const auto beside = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path() / built.filename();
  const bool is_beside = !unknown && std::filesystem::exists(beside, unknown);
  void* module = dlopen((is_beside ? beside : built).c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = module != nullptr ? dlsym(module, "drillbook_new_listener") : nullptr;
  if (entry == nullptr) {
    reason = dlerror();
    return nullptr;
  }
  return std::unique_ptr<Listener>(reinterpret_cast<decltype(&drillbook_new_listener)>(entry)());
}

}  // namespace drillbook::serve
