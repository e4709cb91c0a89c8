#include "tools/report/rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "tools/report/words.h"

namespace drillbook::report {
namespace {

using Outcomes = std::span<const ask::Outcome>;

constexpr std::size_t most_rows = 100;
constexpr std::size_t shortened_rows = 40;
constexpr double negligible_tail = 0.00005;

Row row_for(Outcomes outcomes) {
  const Datum& first = outcomes.front().value;
  Row row{outcomes.size() == 1 ? label_of(first) : to_text(first) + ".." + to_text(outcomes.back().value)};
  row.is_ordered = ask::is_quantity(first);
  for (const ask::Outcome& outcome : outcomes) {
    row.chance += outcome.chance;
  }
  return row;
}

template <class Iterator>
std::size_t tail_length(Iterator first, const Iterator& last) {
  std::size_t length = 0;
  for (double sum = 0; first != last && (sum += first->chance.probability) < negligible_tail; ++first) {
    ++length;
  }
  return length;
}

/// The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is as wide as wanted.
mpq_class round_width(const mpq_class& wanted) {
  mpq_class power = 1;
  while (power > wanted) {
    power /= 10;
  }
  for (;; power *= 10) {
    for (const int multiple : {1, 2, 5}) {
      if (power * multiple >= wanted) {
        return power * multiple;
      }
    }
  }
}

/// The top of each row but the last. The negligible tails get a row each. Between them, values go one to a row if
/// they are few, and otherwise in bands that end on a multiple of their width, as 1..10 and 11..20 do.
std::vector<mpq_class> row_tops(Outcomes outcomes) {
  const std::size_t first = tail_length(outcomes.begin(), outcomes.end() - 1);
  const std::size_t end = outcomes.size() - tail_length(outcomes.rbegin(), outcomes.subspan(first).rend() - 1);
  std::vector<mpq_class> tops;
  if (end - first <= shortened_rows) {
    for (std::size_t index = first == 0 ? 0 : first - 1; index < end; ++index) {
      tops.push_back(outcomes[index].value.number);
    }
    return tops;
  }
  const mpq_class& least = outcomes[first].value.number;
  const mpq_class& greatest = outcomes[end - 1].value.number;
  const mpq_class width = round_width((greatest - least) / shortened_rows);
  const mpq_class widths = least / width;
  mpz_class band;
  mpz_cdiv_q(band.get_mpz_t(), widths.get_num_mpz_t(), widths.get_den_mpz_t());
  tops.emplace_back((band - 1) * width);
  while (tops.back() < greatest) {
    const mpq_class next = tops.back() + width;
    tops.push_back(next);
  }
  return tops;
}

std::vector<Row> banded(Outcomes outcomes) {
  std::vector<Row> rows;
  const auto take_while = [&](const auto& belongs) {
    const auto length =
        static_cast<std::size_t>(std::find_if_not(outcomes.begin(), outcomes.end(), belongs) - outcomes.begin());
    if (length > 0) {
      rows.push_back(row_for(outcomes.first(length)));
      outcomes = outcomes.subspan(length);
    }
  };
  take_while([](const ask::Outcome& one) { return one.value.kind == Datum::Kind::none; });
  for (const mpq_class& top : row_tops(outcomes)) {
    take_while([&](const ask::Outcome& one) { return one.value.number <= top; });
  }
  take_while([](const ask::Outcome&) { return true; });
  return rows;
}

std::vector<Row> likeliest(Outcomes outcomes) {
  std::vector<std::size_t> order(outcomes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t left, std::size_t right) {
    return outcomes[left].chance.probability > outcomes[right].chance.probability;
  });
  std::vector<Row> rows;
  Row others{counted(outcomes.size() - shortened_rows, "other")};
  for (const std::size_t index : order) {
    if (rows.size() < shortened_rows) {
      rows.push_back(row_for(outcomes.subspan(index, 1)));
    } else {
      others.chance += outcomes[index].chance;
    }
  }
  rows.push_back(others);
  return rows;
}

}  // namespace

Rows rows_of(const ask::Odds& odds, bool every_row) {
  const Outcomes outcomes = odds.outcomes;
  Rows table;
  if (every_row || outcomes.size() <= most_rows) {
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      table.rows.push_back(row_for(outcomes.subspan(index, 1)));
    }
    return table;
  }
  const bool is_ordered = ask::is_quantity(outcomes.back().value);
  table.rows = is_ordered ? banded(outcomes) : likeliest(outcomes);
  table.note = fmt::format("{}, {}; --all shows each one.", counted(outcomes.size(), "outcome"),
                           is_ordered ? "grouped" : "the likeliest first");
  return table;
}

std::vector<std::string> at_least_of(const std::vector<Row>& rows) {
  std::vector<std::string> chances(rows.size());
  // Summed from the bottom, where the chances are small, so that rounding never swamps them.
  double sum = 0;
  for (std::size_t index = rows.size(); index > 0 && rows[index - 1].is_ordered; --index) {
    sum += rows[index - 1].chance.probability;
    chances[index - 1] = index == 1 ? "100%" : percentage(sum);
  }
  return chances;
}

std::string label_of(const Datum& value) {
  std::string text = to_text(value);
  if (value.kind != Datum::Kind::number || text.find('/') == std::string::npos) {
    return text;
  }
  return fmt::format("{} ({})", text, decimal(ask::nearest_double(value.number)));
}

}  // namespace drillbook::report
