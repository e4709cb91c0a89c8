// `expect refusal`. The IR cannot catch a failure, so a refusal that is awaited sets a global word in its place, and
// each function that sees the word set gives up.
#include <algorithm>
#include <utility>

#include "compiler/lower/messages.h"
#include "compiler/lower/phases.h"
#include "compiler/lower/remarks.h"

namespace drillbook::lower {
namespace {

// Otherwise the word is one more than the number of the text that is awaited.
constexpr ir::Word none_awaited = 0;
constexpr ir::Word was_refused = -1;

/// The functions behind `chance` and `mean` are not narrated, and a refusal there stays a failure.
bool catches_refusals(const Lowering& l) { return l.narrates && !l.refusal_texts.empty(); }

bool holds_words(const Lowering& l, const Node& message, const std::string& words) {
  return words.empty() || std::any_of(message.children.begin(), message.children.end(), [&](const Node& part) {
           return part.is(Does::literal) && part.type.is(Is::text) &&
                  l.model.texts[part.numerator].find(words) != std::string::npos;
         });
}

}  // namespace

void prepare_refusals(Lowering& l, const Node& job) {
  check::for_each_node(job, [&](const Node& node) {
    if (node.is(Does::refusal)) {
      l.refusal_texts.insert(node[1].numerator);
    }
  });
  if (catches_refusals(l)) {
    l.awaited_refusal = fresh(l, Is::integer, ir::Lifetime::global).word();
  }
}

void until_refused(Lowering& l, const Emit& body) {
  if (!catches_refusals(l)) {
    body();
    return;
  }
  l.build.scope([&](ir::Label end) {
    const ir::Label outer = std::exchange(l.frame.after_refusal, end);
    body();
    l.frame.after_refusal = outer;
  });
}

void catch_refusal(Lowering& l, const Node& message) {
  for (const std::int64_t text : l.refusal_texts) {
    if (catches_refusals(l) && holds_words(l, message, l.model.texts[text])) {
      l.build.when(l.build.equal(l.awaited_refusal, text + 1), [&] {
        l.build.copy(l.awaited_refusal, was_refused);
        l.build.leave(l.frame.after_refusal);
      });
    }
  }
}

void pass_refusal_on(Lowering& l) {
  if (catches_refusals(l)) {
    l.build.when(l.build.equal(l.awaited_refusal, was_refused), [&] { l.build.leave(l.frame.after_refusal); });
  }
}

void expect_refusal(Lowering& l, const Node& statement) {
  note(l, Remark::Kind::expects, statement.span);
  l.build.copy(l.awaited_refusal, statement[1].numerator + 1);
  until_refused(l, [&] {
    evaluate(l, statement[0]);
    fail_saying(l, messages::expectation_failed,
                {"a refusal of " + words_at(l, statement[0].span) + ", but it was allowed"});
  });
  l.build.copy(l.awaited_refusal, none_awaited);
}

}  // namespace drillbook::lower
