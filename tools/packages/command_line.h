// What the package commands share.
#pragma once

#include <cstddef>
#include <functional>

#include "tools/cli/session.h"
#include "tools/packages/transaction.h"

namespace drillbook::packages {

inline constexpr cli::Flag tag_flag{"--tag", "TAG", "Take this tag or branch of a git repository"};
inline constexpr cli::Flag force_flag{
    "--force", "", "Go on even if it replaces or discards installed files, or breaks another package"};
inline constexpr std::size_t most_packages = 1000;

/// Reports a Refusal, or a failure to write.
void attempt(cli::Session& session, const std::function<void()>& work);

/// Makes all the changes that `plan` asks for or none, and tells of them.
void change_packages(cli::Session& session, const std::function<void(Transaction&)>& plan);

report::Json package_json(const Shelved& shelved);
/// Such as "warmaster 1.0".
std::string name_and_version(const Package& package);

}  // namespace drillbook::packages
