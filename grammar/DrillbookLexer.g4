// The words and signs of the language.
//
// compiler/syntax/lexemes.cpp feeds this lexer every letter but `d`, of any alphabet, as `Z`, and special spaces and
// dashes in their plain forms, because ANTLR is quick only on a few ASCII characters.
lexer grammar DrillbookLexer;

ONE_DIE: [dD] DIGITS;
SOME_DICE: DIGITS [dD] DIGITS;
DICE_COUNT: DIGITS [dD];
NAME: LETTER (LETTER | [0-9])*;
NUMBER: DIGITS ('.' DIGITS)? ('%' | NAME)?;

// Curly quotes close only what curly quotes opened.
QUOTED: '"' (ESCAPE | ~["\\\n])* '"' | CURLY (ESCAPE | ~["\u201C-\u201E\\\n])* ('"' | CURLY);
UNCLOSED_QUOTE: '"' (ESCAPE | ~["\\\n])* | CURLY (ESCAPE | ~["\u201C-\u201E\\\n])*;
ROW: '|' ~'\n'*;

OPEN_ROUND: '('; CLOSE_ROUND: ')'; OPEN_SQUARE: '['; CLOSE_SQUARE: ']'; OPEN_BRACE: '{'; CLOSE_BRACE: '}';
COMMA: ','; COLON: ':'; QUESTION_MARK: '?'; ARROW: '->'; DOT: '.'; DOTS: '..';
PLUS: '+'; MINUS: '-'; TIMES: '*'; SLASH: '/';
ASSIGN: '='; PLUS_ASSIGN: '+='; MINUS_ASSIGN: '-='; TIMES_ASSIGN: '*=';
EQUAL: '=='; NOT_EQUAL: '!='; LESS: '<'; LESS_EQUAL: '<='; GREATER: '>'; GREATER_EQUAL: '>=';

// compiler/syntax/lines.cpp drops the line ends that do not end a statement.
LINE_END: '\n';
SPACE: [ \r\f]+ -> skip;
COMMENT: '#' ~'\n'* -> skip;

// No part of the language. The longer ones are habits from other languages, which get advice of their own.
STRAY: ('//' | '/*') ~'\n'* | '&&' | '===' | '!==' | '<>' | '=<' | '=>' | ':=' | '/=' | '++' | '**' | '...' | .;

fragment DIGITS: [0-9]+;
fragment LETTER: [a-zA-Z_];
fragment ESCAPE: '\\' ~'\n';
fragment CURLY: [\u201C-\u201E];

// This mode is never entered. Each word is lexed as a NAME and then looked up here, which starts up sooner than
// telling a hundred words apart letter by letter. compiler/syntax/lexemes.h relies on the order of the three groups.
mode WORDS;

// Reserved words.
AND: 'and'; ELSE: 'else'; FALSE: 'false'; FOR: 'for'; HAS: 'has'; IF: 'if'; IN: 'in'; LET: 'let'; MOD: 'mod';
NONE: 'none'; NOT: 'not'; OR: 'or'; RETURN: 'return'; THEN: 'then'; TRUE: 'true'; VAR: 'var'; WHEN: 'when';
WHILE: 'while';

// Words that begin a declaration. Like the next group, they also serve as names.
RULESET: 'ruleset'; IMPORT: 'import'; ASSUME: 'assume'; REPLACE: 'replace'; AMEND: 'amend'; REMOVE: 'remove';
ENUM: 'enum'; TYPE: 'type'; MEASURE: 'measure'; DIE: 'die'; PERIOD: 'period'; STATE: 'state'; ARMY: 'army';
VALUE: 'value'; PROCEDURE: 'procedure'; FIGHT: 'fight'; ROLL: 'roll'; DECISION: 'decision'; TABLE: 'table';
UNITS: 'units';
RULE: 'rule'; OPTION: 'option'; PROFILE: 'profile'; MODIFIER: 'modifier'; BEFORE: 'before'; AFTER: 'after';
CATEGORY: 'category'; LIMIT: 'limit'; QUESTION: 'question'; EXAMPLE: 'example';

// Other words with a meaning in some places.
ACT: 'act'; AGAIN: 'again'; ALL: 'all'; ANYONE: 'anyone'; AS: 'as'; AT: 'at'; BREAK: 'break'; BY: 'by';
CHOOSE: 'choose'; CONTAINS: 'contains'; COSTS: 'costs'; D: 'd'; DICE: 'dice'; DOWN: 'down'; EACH: 'each'; END: 'end';
EVERY: 'every'; EXACTLY: 'exactly'; EXPECT: 'expect'; EXTENDS: 'extends'; FAILURE: 'failure'; FAILURES: 'failures';
FINALLY: 'finally'; FIRST: 'first'; FROM: 'from'; GAINS: 'gains'; HIGHEST: 'highest'; IS: 'is'; LASTING: 'lasting';
LEAST: 'least'; LOSES: 'loses'; LOWEST: 'lowest'; MAY: 'may'; MOST: 'most'; MULTIPLIED: 'multiplied';
NEAREST: 'nearest'; NEEDING: 'needing'; OF: 'of'; ONCE: 'once'; ONLY: 'only'; OVERRIDES: 'overrides'; PER: 'per';
POINTS: 'points'; PREFER: 'prefer'; REFUSAL: 'refusal'; REQUIRE: 'require'; REROLL: 'reroll'; RESETS: 'resets';
ROUNDED: 'rounded'; SAY: 'say'; SCORING: 'scoring'; SUCCESS: 'success'; SUCCESSES: 'successes'; TEXT: 'text';
THE: 'the'; TO: 'to'; UNIT: 'unit'; UP: 'up'; VERSION: 'version'; WHERE: 'where'; WHETHER: 'whether'; WITH: 'with';
