#include "tools/serve/job.h"

#include <algorithm>

#include "compiler/source/read_file.h"
#include "tools/cli/flags.h"
#include "tools/serve/cards.h"
#include "tools/serve/html.h"
#include "tools/serve/menus.h"

namespace drillbook::serve {
namespace {

using report::Json;

Json errors_reply(const std::string& html) { return {{"errors", html}}; }

Json reason_reply(const std::string& reason) { return errors_reply(element("p", "problem", reason)); }

Json card_reply(const Card& card) { return {{card.is_answered ? "html" : "errors", card.html}}; }

Setup setup_in(const Json& order) {
  Setup setup{order.at("rules"), order.at("variants")};
  for (const cli::flags::LimitFlag& limit : cli::flags::limits) {
    setup.limits.*limit.limit = order.at(std::string(limit.flag.name));
  }
  if (order.contains("trials")) {
    setup.method.trials = order.at("trials").get<std::uint64_t>();
  }
  setup.method.seed = order.at("seed");
  setup.method.threads = order.at("threads");
  return setup;
}

Json questions_reply(const Sides& sides, const Json& kept, const ask::Method& method) {
  std::vector<Question> questions = saved_questions(sides);
  for (const Json& question : kept) {
    questions.push_back({question.at("title"), question.at("query")});
  }
  std::string html;
  for (const Question& question : questions) {
    html += odds_card(sides, question, method).html;
  }
  return {{"html", html}};
}

Json list_reply(Compilation& served, const std::string& id) {
  for (const std::filesystem::path& list : lists_of(served.ruleset())) {
    if (list.string() == id) {
      const auto file = read_file(list, {}, served.sources, served.diagnostics);
      return file ? Json{{"text", served.sources.text(*file)}}
                  : errors_reply(diagnostics_html(served.diagnostics.take(), served.sources));
    }
  }
  return reason_reply("That is not one of this ruleset's lists.");
}

Json reply_from(const Sides& sides, const Json& job, const ask::Method& method) {
  const std::string kind = job.at("kind");
  if (kind == "menus") {
    Json menus = menus_json(*sides.back());
    menus["title"] = title_of(sides);
    return menus;
  }
  if (kind == "unit") {
    return unit_menus_json(*sides.back(), job.at("unit"));
  }
  if (kind == "odds") {
    return card_reply(odds_card(sides, {job.at("title"), job.at("query")}, method));
  }
  if (kind == "questions") {
    return questions_reply(sides, job.value("kept", Json::array()), method);
  }
  if (kind == "army") {
    return card_reply(army_card(sides, job.at("text")));
  }
  return kind == "list" ? list_reply(*sides.back(), job.at("list")) : reason_reply("There is no such kind of job.");
}

Json unsound_reply(const diff::Version& version) {
  return errors_reply(diagnostics_html(version.diagnostics(), version.sources()));
}

Json reply_to(const Setup& setup, const Json& job) {
  diff::Version served(setup.request(), setup.limits, setup.method);
  if (!served.is_sound()) {
    return unsound_reply(served);
  }
  const std::string id = job.value("rival", "");
  if (id.empty()) {
    return reply_from({&served.compilation}, job, setup.method);
  }
  const std::vector<Rival> rivals = rivals_of(setup, served.compilation.ruleset());
  const auto rival = std::find_if(rivals.begin(), rivals.end(), [&](const Rival& one) { return one.id == id; });
  if (rival == rivals.end()) {
    return reason_reply("That is not one of this ruleset's bases or variants.");
  }
  diff::Version other(rival->request, setup.limits, setup.method);
  if (!other.is_sound()) {
    return unsound_reply(other);
  }
  diff::Version& base = rival->is_base ? other : served;
  diff::Version& variant = rival->is_base ? served : other;
  Json reply = reply_from({&base.compilation, &variant.compilation}, job, setup.method);
  if (job.at("kind") == "questions") {
    reply["html"] = changes_card(base, variant, false) + reply.at("html").get<std::string>();
  }
  return reply;
}

}  // namespace

std::string order_for(const Setup& setup, const Json& job) {
  Json order{{"rules", setup.rules},
             {"variants", setup.variants},
             {"seed", setup.method.seed},
             {"threads", setup.method.threads},
             {"job", job}};
  if (setup.method.trials) {
    order["trials"] = *setup.method.trials;
  }
  for (const cli::flags::LimitFlag& limit : cli::flags::limits) {
    order[std::string(limit.flag.name)] = setup.limits.*limit.limit;
  }
  return report::json_text(order);
}

std::string carry_out(const std::string& order) {
  try {
    const Json parsed = Json::parse(order);
    return report::json_text(reply_to(setup_in(parsed), parsed.at("job")));
  } catch (const Json::exception& error) {
    return refusal(std::string("The request is malformed: ") + error.what());
  }
}

std::string refusal(const std::string& reason) { return report::json_text(reason_reply(reason)); }

}  // namespace drillbook::serve
