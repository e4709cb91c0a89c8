// Highlights text with the libraries that VS Code itself uses, and packages the extension.
"use strict";

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

/** @param {string} name */
const read = (name) => fs.readFileSync(path.resolve(__dirname, name), "utf8");
/** @type {{scopeName: string, path: string}[]} */
const grammars = JSON.parse(read("package.json")).contributes.grammars;

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner: oniguruma.createOnigScanner,
    createOnigString: oniguruma.createOnigString,
  })),
  loadGrammar: async (scope) => {
    const entry = grammars.find((grammar) => grammar.scopeName === scope);
    return entry && textmate.parseRawGrammar(read(entry.path), entry.path);
  },
});

/**
 * Each piece of the text, with its innermost scope less the language's name.
 * @param {string} language
 * @param {string} text
 */
async function highlight(language, text) {
  const grammar = await registry.loadGrammar(`source.${language}`);
  assert.ok(grammar);
  const scopes = new Map();
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    for (const token of tokens) {
      const scope = token.scopes[token.scopes.length - 1].replace(/\.\w+$/, "");
      scopes.set(line.slice(token.startIndex, token.endIndex).trim(), scope);
    }
  }
  return scopes;
}

/** @type {[string, string, Record<string, string>][]} */
const samples = [
  ["drill", 'replace value größe "Size # 1"(unit: Unit) -> int = 3d6 + 40cm # why', {
    replace: "storage.modifier", value: "storage.type", "größe": "entity.name.function",
    "Size # 1": "string.quoted.double", unit: "variable.parameter", Unit: "support.type",
    "3d6": "constant.numeric.dice", "40cm": "constant.numeric", "# why": "comment.line.number-sign",
  }],
  ["drill", "language 1", { language: "keyword.other", 1: "constant.numeric" }],
  ["scenario", "language 1 # why", { language: "keyword.other", 1: "constant.numeric" }],
  ["drill", "if list.first != none and iffy_notes", {
    if: "keyword.control", first: "variable.other.property", none: "constant.language", iffy_notes: "source",
  }],
  ["drill", 'say "{target} runs"', { "{target}": "variable.other.interpolated", runs: "string.quoted.double" }],
  ["drill", 'text "never closed\n| if "so | 12 |\nlet', {
    'if "so': "meta.row", 12: "constant.numeric", let: "keyword.control",
  }],
  ["army", "First Brigade:\n4 x Infantry, men: 650 # all", {
    "First Brigade:": "entity.name.section", "4 x": "constant.numeric", men: "variable.parameter",
    "# all": "comment.line.number-sign",
  }],
  ["scenario", "Terrain: hill, at 55cm 11cm # high", {
    "Terrain:": "keyword.control", at: "keyword.other", "55cm": "constant.numeric",
    "# high": "comment.line.number-sign",
  }],
];

for (const [language, text, expected] of samples) {
  test(`highlights ${JSON.stringify(text)}`, async () => {
    const scopes = await highlight(language, text);
    assert.deepEqual(Object.fromEntries(Object.keys(expected).map((piece) => [piece, scopes.get(piece)])), expected);
  });
}

test("the keywords are the lexer's", async () => {
  const lexer = read("../../grammar/DrillbookLexer.g4").split("mode WORDS;")[1];
  const keywords = [...lexer.matchAll(/: '(\w+)';/g)].map((match) => match[1]);
  const { repository } = JSON.parse(read("syntaxes/drill.tmLanguage.json"));
  const listed = ["literal", "reserved", "declaring", "soft"].flatMap((group) =>
    repository[group].match.match(/\(([\w|]+)\)/)[1].split("|"));
  assert.deepEqual(listed.sort(), keywords.sort());
  for (const keyword of keywords) {
    assert.match((await highlight("drill", keyword)).get(keyword), /^(keyword|storage|constant)\./, keyword);
  }
});

test("the package holds the grammars, the client and its library", () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "drillbook-"));
  try {
    const file = path.join(folder, "drillbook.vsix");
    execFileSync("npm", ["run", "package", "--", "--out", file], { cwd: __dirname });
    const archive = fs.readFileSync(file); // A zip file keeps its names as plain text.
    const needed = ["extension.js", "language-configuration.json", "node_modules/vscode-languageclient/node.js"];
    for (const name of [...needed, ...grammars.map((grammar) => grammar.path)]) {
      assert.ok(archive.includes(path.posix.join("extension", name)), name);
    }
    assert.ok(!archive.includes("extension/node_modules/vscode-textmate"));
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
});
