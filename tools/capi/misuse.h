// A caller's bad argument.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace drillbook::capi {

class Misuse : public std::runtime_error {
 public:
  Misuse(const std::string& cause, std::string fix) : runtime_error(cause), help(std::move(fix)) {}

  std::string help;
};

inline void require_given(const void* argument, std::string_view name, std::string_view help) {
  if (argument == nullptr) {
    throw Misuse(fmt::format("`{}` is NULL", name), std::string(help));
  }
}

}  // namespace drillbook::capi
