const {execFile, spawn} = require('node:child_process');
const {once} = require('node:events');
const {existsSync} = require('node:fs');
const {join} = require('node:path');
const {createInterface} = require('node:readline');
const {promisify} = require('node:util');
const vscode = require('vscode');
const {LanguageClient} = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;
/** @type {import('node:child_process').ChildProcess | undefined} */
let preview;
/** @type {vscode.FileSystemWatcher | undefined} */
let configWatcher;
let starting = Promise.resolve();

const settings = () => vscode.workspace.getConfiguration('vpfx-lint');

async function offerToLocate(/** @type {string} */ program) {
  const locate = 'Locate the Program';
  const answer = await vscode.window.showErrorMessage(
    `${program} could not be started, or is older than 1.1. Download vpfx-lint from its latest release, ` +
    'and put it on the PATH, or locate it here.', locate);
  const chosen = answer === locate ? await vscode.window.showOpenDialog({title: 'Where is vpfx-lint?'}) : undefined;
  if (chosen) await settings().update('path', chosen[0].fsPath, vscode.ConfigurationTarget.Global);
}

/** A release's extension has the program inside. */
function usualProgram() {
  const inside = join(__dirname, 'bin', process.platform === 'win32' ? 'vpfx-lint.exe' : 'vpfx-lint');
  return existsSync(inside) ? inside : 'vpfx-lint';
}

/** @returns {Promise<string | undefined>} The program, if it runs. */
async function findProgram() {
  const program = settings().get('path', '') || usualProgram();
  // Windows looks in the working folder first, so that must not be the pack's.
  const {stdout} = await promisify(execFile)(program, ['--help'], {cwd: __dirname}).catch(() => ({stdout: ''}));
  if (stdout.includes('Language Server')) return program;
  offerToLocate(program);
  return undefined;
}

/** A client that never started refuses to stop. */
async function stopServer() {
  const old = client;
  client = undefined;
  await old?.dispose().catch(() => {});
}

async function replaceServer() {
  await stopServer();
  const command = await findProgram();
  if (command === undefined) return;
  client = new LanguageClient('vpfx-lint', {command, args: ['server'], options: {cwd: __dirname}}, {
    documentSelector: [{scheme: 'file', pattern: '**/*.{vsh,fsh,glsl,json,mcmeta}'}, {scheme: 'file', pattern: '**/shaders/**'}],
    initializationOptions: {deepOnSave: settings().get('deepOnSave')},
    synchronize: {fileEvents: configWatcher},
  });
  await client.start().catch(() => void offerToLocate(command));
}

/** Each waits for the one before it, so that there are never two servers. */
function startServer() {
  starting = starting.then(replaceServer, replaceServer);
  return starting;
}

async function openPreview() {
  const file = vscode.window.activeTextEditor?.document.uri ?? vscode.workspace.workspaceFolders?.[0]?.uri;
  if (file?.scheme !== 'file') {
    vscode.window.showErrorMessage('Open a file of the pack first.');
    return;
  }
  const program = await findProgram();
  if (!program) return;
  preview?.kill();
  const child = preview = spawn(program, ['preview', '--no-open', file.fsPath], {cwd: __dirname});
  let complaint = '';
  child.stderr.on('data', text => complaint += text);
  child.on('close', status => status && vscode.window.showErrorMessage(complaint));
  const [address] = await once(createInterface(child.stdout), 'line');
  await vscode.env.openExternal(vscode.Uri.parse(address));
}

/** The server says where the zip is, and how to play it. */
async function zipForGame() {
  const file = vscode.window.activeTextEditor?.document.uri;
  try {
    if (!file || !client) throw new Error('open a file of the pack first');
    await client.sendRequest('workspace/executeCommand', {command: 'vpfx-lint.zip', arguments: [file.toString()]});
  } catch (error) {
    vscode.window.showErrorMessage(`vpfx-lint: ${error instanceof Error ? error.message : error}.`);
  }
}

exports.activate = (/** @type {vscode.ExtensionContext} */ context) => {
  configWatcher = vscode.workspace.createFileSystemWatcher('**/vpfx-lint.toml');
  context.subscriptions.push(
    configWatcher,
    vscode.commands.registerCommand('vpfx-lint.preview', openPreview),
    vscode.commands.registerCommand('vpfx-lint.zipForGame', zipForGame),
    vscode.commands.registerCommand('vpfx-lint.restart', startServer),
    vscode.workspace.onDidChangeConfiguration(change => change.affectsConfiguration('vpfx-lint') && startServer()));
  return startServer();
};

exports.deactivate = () => {
  preview?.kill();
  return stopServer();
};
