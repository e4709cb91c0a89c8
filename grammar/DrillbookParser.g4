// The syntax of the language. docs/language.md gives its meaning.
//
// A file is cut into declarations before it gets here, so that a mistake in one cannot spoil the next. The grammar is
// run with SLL prediction alone: no choice may depend on which rule called, and where two readings fit, the first wins.
parser grammar DrillbookParser;

options { tokenVocab = DrillbookLexer; }

wholeDeclaration: assumption* (header | importing | 'replace'? definition | amendment | removal | trigger) EOF;
wholeExpression: expression EOF;
wholeArguments: arguments EOF;

// ---- Declarations

assumption: 'assume' QUOTED;
header: 'ruleset' heading (version | base)*;
version: 'version' (QUOTED | NUMBER);
base: 'extends' (name | QUOTED);
importing: 'import' (name | QUOTED);

definition
  : 'enum' heading '{' (enumMember (separator enumMember)* separator?)? '}'                       # enumDefinition
  | 'type' heading '{' (field (separator field)* separator?)? '}'                                 # typeDefinition
  | 'measure' heading '=' expression                                                              # measureDefinition
  | 'die' heading '=' expression                                                                  # dieDefinition
  | 'period' heading ('contains' names)?                                                          # periodDefinition
  | 'state' fieldBody                                                                             # stateDefinition
  | 'army' heading                                                                                # armyDefinition
  | ('value' | 'procedure' | 'fight') heading parameters? ('->' type)? layering?
    ('=' expression | block)                                                                     # routineDefinition
  | 'roll' heading parameters? '=' expression layering? ('needing' testOrValue)? scoring?         # rollDefinition
  | 'decision' heading parameters? ('by' expression)? (':' choice | '{' choice '}')               # decisionDefinition
  | 'table' heading parameters '->' type grid                                                     # tableDefinition
  | 'units' name ('for' names)? grid                                                              # unitsDefinition
  | ('rule' | 'option' | 'profile') heading parameters? carrier? ('in' name)? term* ruleBody?     # ruleDefinition
  | 'modifier' heading (':' effect | ':'? ruleBody)                                               # modifierDefinition
  | 'category' heading carrier ('{' (cap (separator cap)* separator?)? '}')?                      # categoryDefinition
  | 'limit' heading ('for' names)? ('in' 'each' name)? ':' (quota | 'require' condition) guard?   # limitDefinition
  | 'question' QUOTED ':' expression                                                              # questionDefinition
  | 'example' QUOTED block                                                                        # exampleDefinition
  ;

heading: name QUOTED?;
enumMember: name QUOTED?;
field: 'state'? fieldBody;
fieldBody: name ':' type layering? ('=' expression)? resetting?;
resetting: 'resets' 'each' name;
type: (name | '[' type ']') '?'?;
layering: rounding (','? 'multiplied' 'first')? | 'multiplied' 'first' (','? rounding)?;
rounding: 'rounded' ('up' | 'down' | 'nearest');
parameters: '(' (parameter (',' parameter)* ','?)? ')';
parameter: name ':' type ('=' expression)?;
scoring: 'scoring' expression;
grid: '{' ROW* '}' | 'from' QUOTED;

choice: 'choose' ('whether' | name 'from' expression filter?) (','? preference)*;
preference: 'prefer' ('when' | 'lowest' | 'highest') expression;

cap: 'at' 'most' expression 'per' 'unit' | 'each' 'at' 'most' expression 'per' 'army';
quota: ('at' ('most' | 'least') | 'exactly') expression ('points' 'of')? selection share?;
share: 'per' expression ('points' | selection);
selection: dottedName ('with' name)? filter?;

// ---- Rules

carrier: 'for' name;
term: 'costs' expression | 'only' 'if' condition;
ruleBody: '{' (ruleMember (separator ruleMember)* separator?)? '}';
ruleMember: 'text' QUOTED | 'state' fieldBody | term | effect;

effect: scope (action | '{' (action (separator action)* separator?)? '}') | action;
scope: ('as' name ('or' name)* | 'for' 'anyone') ':';
action: modifier | 'gains' ruleUse guard? | qualifier* (reroll | trigger | lastingTrigger);
modifier: dottedName change expression (overriding guard? | guard overriding?)?;
change: assigning | 'at' ('least' | 'most') | 'finally' '=';
overriding: 'overrides' name ('and' name)*;
qualifier: ('once' 'per' name | 'may' 'act') ','?;
trigger: timing block;
lastingTrigger: lasting ','? qualifier* timing '{' (effect (separator effect)* separator?)? '}';
timing: ('before' | 'after') name chooser? guard? wish?;
reroll: 'may'? 'reroll' ('up' 'to' expression)? rerolled 'of' name 'again'? chooser? filter? guard? wish? block?;
rerolled: 'all' | 'failures' | 'failure' | 'successes' | 'success';

chooser: 'by' expression;
guard: 'when' expression;
wish: 'prefer' 'when' expression;
filter: 'where' expression;
lasting: 'lasting' 'the' name;
ruleUse: name arguments?;

// ---- Variants

amendment
  : 'amend' 'type' name '{' (fieldChange (separator fieldChange)* separator?)? '}'                # typeAmendment
  | 'amend' 'enum' name '{' (newMember (separator newMember)* separator?)? '}'                    # enumAmendment
  | 'amend' 'table' name grid                                                                     # tableAmendment
  | 'amend' ('rule' | 'option' | 'profile' | 'modifier') name
    '{' (ruleChange (separator ruleChange)* separator?)? '}'                                      # ruleAmendment
  | 'amend' 'decision' name '{' preference (','? preference)* ','? '}'                            # decisionAmendment
  | 'amend' 'every' name filter? settings                                                         # everyAmendment
  | 'amend' 'unit'? dottedName ('as' name)? settings                                              # unitAmendment
  ;

fieldChange: 'replace'? field;
newMember: enumMember (('before' | 'after') name)?;
ruleChange: 'replace' (effect | 'costs' expression | 'text' QUOTED) | 'remove' aim | ruleMember;
aim: 'only' 'if' | ('before' | 'after' | 'gains' | 'reroll' 'of')? dottedName;
settings: '{' (setting (separator setting)* separator?)? '}';
setting: name ':' expression | 'gains' ruleUse | 'loses' name;
removal: 'remove' (('question' | 'example') QUOTED | kind? dottedName);
kind
  : 'enum' | 'type' | 'measure' | 'die' | 'period' | 'state' | 'army' | 'value' | 'procedure' | 'roll' | 'decision'
  | 'table' | 'unit' | 'rule' | 'option' | 'profile' | 'modifier' | 'category' | 'limit' | 'fight'
  ;

// ---- Statements

block: '{' (statement (LINE_END statement)*)? '}';

statement
  : ('let' | 'var') name (':' type)? '=' expression                                               # letStatement
  | branch ('else' branch)* ('else' block)?                                                       # ifStatement
  | 'while' expression block                                                                      # whileStatement
  | 'for' name 'in' expression filter? block                                                      # forStatement
  | 'break'                                                                                       # breakStatement
  | 'return' expression?                                                                          # returnStatement
  | 'require' condition                                                                           # requireStatement
  | 'say' QUOTED                                                                                  # sayStatement
  | 'end' 'the'? name                                                                             # endStatement
  | 'dice' expression (',' expression)* ','?                                                      # diceStatement
  | 'expect' 'refusal' 'of' expression ('with' QUOTED)?                                           # refusalStatement
  | 'expect' expression                                                                           # expectStatement
  | place (assigning expression | 'gains' ruleUse lasting? | 'loses' name)?                       # placeStatement
  ;

branch: 'if' expression block;
condition: expression ('else' QUOTED)?;
place: (name | group) suffix*;
assigning: '=' | '+=' | '-=' | '*=';

// ---- Expressions, tightest first

expression
  : primary suffix*                                                                               # operand
  | '-' expression                                                                                # prefixed
  | expression op=('*' | '/' | 'mod') expression                                                  # binary
  | expression op=('+' | '-') expression                                                          # binary
  | expression op='..' expression                                                                 # binary
  | expression op=('==' | '!=' | '<' | '<=' | '>' | '>=' | 'has' | 'in' | 'is') expression        # binary
  | 'not' expression                                                                              # prefixed
  | expression op='and' expression                                                                # binary
  | expression op='or' expression                                                                 # binary
  | 'if' expression 'then' expression 'else' expression                                           # conditional
  ;

// `d(sides)` parses as a call, and is told apart when the tree is built.
primary
  : name
  | '+'? NUMBER | QUOTED | 'true' | 'false' | 'none'
  | ONE_DIE | SOME_DICE | DICE_COUNT group
  | group (ONE_DIE | 'd' group)?
  | list
  ;

group: '(' expression ')';
list: '[' (expression (',' expression)* ','?)? ']';
suffix: '.' name | '[' expression ']' | arguments;
arguments: '(' (argument (',' argument)* ','?)? ')';
argument: (name ':')? testOrValue;
testOrValue: op=('==' | '!=' | '<' | '<=' | '>' | '>=')? expression;

// ---- Names

separator: ',' | LINE_END;
names: name (',' name)*;
dottedName: name ('.' name)?;
name
  : NAME | 'fight'
  | 'ruleset' | 'import' | 'assume' | 'replace' | 'amend' | 'remove' | 'enum' | 'type' | 'measure' | 'die' | 'period'
  | 'state' | 'army' | 'value' | 'procedure' | 'roll' | 'decision' | 'table' | 'units' | 'rule' | 'option' | 'profile'
  | 'modifier' | 'before' | 'after' | 'category' | 'limit' | 'question' | 'example' | 'act' | 'again' | 'all'
  | 'anyone' | 'as' | 'at' | 'break' | 'by' | 'choose' | 'contains' | 'costs' | 'd' | 'dice' | 'down' | 'each' | 'end'
  | 'every' | 'exactly' | 'expect' | 'extends' | 'failure' | 'failures' | 'finally' | 'first' | 'from' | 'gains'
  | 'highest' | 'is' | 'lasting' | 'least' | 'loses' | 'lowest' | 'may' | 'most' | 'multiplied' | 'nearest'
  | 'needing' | 'of' | 'once' | 'only' | 'overrides' | 'per' | 'points' | 'prefer' | 'refusal' | 'require' | 'reroll'
  | 'resets' | 'rounded' | 'say' | 'scoring' | 'success' | 'successes' | 'text' | 'the' | 'to' | 'unit' | 'up'
  | 'version' | 'where' | 'whether' | 'with'
  ;
