// The VS Code extension, which starts `gridwright lsp` when a model is opened.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = () => {
  const command = workspace.getConfiguration("gridwright").get("path", "gridwright");
  const documentSelector = [{ language: "gridwright" }];
  client = new LanguageClient("gridwright", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
