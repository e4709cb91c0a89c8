#include "compiler/syntax/recogniser.h"

#include <memory>
#include <utility>

namespace drillbook::syntax {
namespace {

void add_kinds(std::set<Kind>& kinds, const antlr4::misc::IntervalSet& more) {
  for (const ssize_t kind : more.toList()) {
    kinds.insert(static_cast<Kind>(kind));
  }
  kinds.erase(antlr4::Token::EPSILON);
}

/// Stops at the first mistake, in place of ANTLR's own wording and recovery.
class StopAtDeadEnd final : public antlr4::DefaultErrorStrategy {
 public:
  /// Called before each choice, which lets us note the optional parts that are passed over.
  void sync(antlr4::Parser* parser) override {
    const std::size_t at = parser->getInputStream()->index();
    if (at != choices_at_) {
      choices_.clear();
      choices_at_ = at;
    }
    choices_.push_back(parser->getState());
  }

  antlr4::Token* recoverInline(antlr4::Parser* parser) override { throw at_next_lexeme(*parser); }

  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override {
    const auto* choice = dynamic_cast<const antlr4::NoViableAltException*>(&error);
    if (choice == nullptr || choice->getOffendingToken() == parser->getCurrentToken()) {
      throw at_next_lexeme(*parser);
    }
    // The parser was looking ahead, and every reading failed further on.
    DeadEnd end{.at = choice->getOffendingToken()->getTokenIndex(), .rules = rules_being_read(*parser)};
    for (const auto& reading : choice->getDeadEndConfigs()->configs) {
      add_kinds(end.required, parser->getATN().nextTokens(reading->state));
    }
    end.possible = end.required;
    throw std::move(end);
  }

 private:
  static std::vector<std::size_t> rules_being_read(antlr4::Parser& parser) {
    std::vector<std::size_t> rules;
    for (antlr4::tree::ParseTree* node = parser.getContext(); node != nullptr; node = node->parent) {
      rules.push_back(static_cast<antlr4::RuleContext*>(node)->getRuleIndex());
    }
    return rules;
  }

  DeadEnd at_next_lexeme(antlr4::Parser& parser) const {
    DeadEnd end{.at = parser.getInputStream()->index(), .rules = rules_being_read(parser)};
    add_kinds(end.required, parser.getExpectedTokens());
    end.possible = end.required;
    if (choices_at_ == end.at) {
      for (const std::size_t state : choices_) {
        add_kinds(end.possible, parser.getATN().nextTokens(parser.getATN().states[state]));
      }
    }
    return end;
  }

  std::vector<std::size_t> choices_;
  std::size_t choices_at_ = 0;
};

std::vector<std::unique_ptr<antlr4::Token>> tokens_of(Lexemes lexemes) {
  std::vector<std::unique_ptr<antlr4::Token>> tokens;
  tokens.reserve(lexemes.size() + 1);
  for (std::size_t at = 0; at <= lexemes.size(); ++at) {
    auto token = std::make_unique<antlr4::CommonToken>(lexemes[at].kind);
    token->setStartIndex(lexemes[at].span.begin);
    token->setStopIndex(lexemes[at].span.end);
    tokens.push_back(std::move(token));
  }
  return tokens;
}

}  // namespace

Recogniser::Recogniser(Lexemes lexemes) : source_(tokens_of(lexemes)), stream_(&source_), parser_(&stream_) {
  parser_.removeErrorListeners();
  parser_.setErrorHandler(std::make_shared<StopAtDeadEnd>());
  parser_.getInterpreter<antlr4::atn::ParserATNSimulator>()->setPredictionMode(antlr4::atn::PredictionMode::SLL);
}

}  // namespace drillbook::syntax
