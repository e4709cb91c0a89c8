// Starts `drillbook lsp` for .drill files, and starts it afresh when its path is changed.
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.FileSystemWatcher} watcher */
async function start(watcher) {
  const command = vscode.workspace.getConfiguration("drillbook").get("path", "") || "drillbook";
  client = new LanguageClient(
    "drillbook",
    "Drillbook",
    { command, args: ["lsp", "--stdio"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "drillbook" })),
      synchronize: { fileEvents: watcher },
    },
  );
  try {
    await client.start();
  } catch (error) {
    vscode.window.showErrorMessage(`Drillbook could not be started (${error}). Set drillbook.path to the program.`);
  }
}

async function deactivate() {
  const running = client;
  client = undefined;
  if (running && running.isRunning()) {
    await running.stop();
  }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{drill,csv,tsv}");
  let started = start(watcher);
  const listener = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration("drillbook.path")) {
      started = started.then(deactivate).then(() => start(watcher));
    }
  });
  context.subscriptions.push(watcher, listener);
  await started;
}

module.exports = { activate, deactivate };
