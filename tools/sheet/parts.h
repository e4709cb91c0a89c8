// The parts of a sheet. Each is empty if the game has nothing for it.
#pragma once

#include <filesystem>
#include <vector>

#include "tools/sheet/stats.h"

namespace drillbook::sheet {

Html army_pages(Book& book, const std::vector<Muster>& musters);
Html reference_page(Book& book);
Html card_pages(Book& book, const std::vector<Muster>& musters);
Html roster_page(Book& book, const std::vector<Muster>& musters, const std::filesystem::path& list,
                 const army::Verdict& verdict);

}  // namespace drillbook::sheet
