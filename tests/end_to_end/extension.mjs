// The VS Code extension, with stand-ins for the editor and for its language client.
import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {cpSync, mkdirSync, symlinkSync} from 'node:fs';
import Module, {createRequire} from 'node:module';
import process from 'node:process';

const clients = [];
const complaints = [];
const commands = new Map();
let startsToFail = 1;

/** As the real one does, it refuses to stop unless it is running. */
class LanguageClient {
  running = false;
  constructor(name, {command}) {
    this.command = command;
    clients.push(this);
  }
  async start() {
    if (startsToFail-- > 0) throw new Error('the server ended');
    this.running = true;
  }
  async sendRequest(method, {command, arguments: [file]}) {
    throw new Error(`${command} refused ${file}`);
  }
  async dispose() {
    if (!this.running) throw new Error("Client is not running and can't be stopped");
    this.running = false;
  }
}

const vscode = {
  commands: {registerCommand: (name, action) => commands.set(name, action)},
  window: {showErrorMessage: async text => void complaints.push(text)},
  workspace: {getConfiguration: () => ({get: () => ''}), createFileSystemWatcher() {}, onDidChangeConfiguration() {}},
};
const standIns = {'vscode': vscode, 'vscode-languageclient/node': {LanguageClient}};
const load = Module._load;
Module._load = (name, ...rest) => standIns[name] ?? load(name, ...rest);
const extension = createRequire(import.meta.url)(`${process.env.root}/cli/vscode/extension.js`);
const running = () => clients.map(client => client.running);

await extension.activate({subscriptions: []});
assert.deepEqual(running(), [false]);
assert.match(complaints[0], /could not be started/);

const restart = commands.get('vpfx-lint.restart');
await Promise.all([restart(), restart()]);
assert.deepEqual(running(), [false, false, true]);

vscode.window.activeTextEditor = {document: {uri: new URL('file:///pack/pack.json')}};
await commands.get('vpfx-lint.zipForGame')();
assert.match(complaints.at(-1), /vpfx-lint.zip refused file:\/\/\/pack\/pack.json/);

await extension.deactivate();
assert.deepEqual(running(), [false, false, false]);
assert.equal(clients[2].command, 'vpfx-lint');

// As a release lays it out.
mkdirSync('released/bin', {recursive: true});
cpSync(`${process.env.root}/cli/vscode/extension.js`, 'released/extension.js');
symlinkSync(execFileSync('which', ['vpfx-lint']).toString().trim(), 'released/bin/vpfx-lint');
await createRequire(import.meta.url)(`${process.cwd()}/released/extension.js`).activate({subscriptions: []});
assert.equal(clients[3].command, `${process.cwd()}/released/bin/vpfx-lint`);
