import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import type { SourceState } from '../../src/engine/viewer-api';
import { activeViewType, command, eventually, saveFile, saveTrips, shownTraces } from './helpers';
import { jsonLines, TRIP_TEXT, tripTrace } from './sample-traces';

const VIEWER = 'thinkscope.viewer';

function assertOpened({ name, traces, done, problems }: SourceState, expected: [string, number]) {
  assert.deepEqual([name, traces, done, problems], [...expected, true, []]);
}

async function shownField(field: string) {
  return (await shownTraces()).map((trace) => trace[field]);
}

async function editText(content: string) {
  return vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }));
}

describe('commands', () => {
  it('registers every command that the manifest offers', async () => {
    const extension = vscode.extensions.getExtension('thinkscope.thinkscope')!;
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    const offered: { command: string }[] = extension.packageJSON.contributes.commands;
    assert.notEqual(offered.length, 0);
    for (const { command } of offered) assert.ok(registered.includes(command), command);
  });

  it('opens the example in a tab', async () => {
    assertOpened(await command('openExample'), ['examples.thinkscope.jsonl', 3]);
    await eventually(() => assert.equal(activeViewType(), VIEWER));
  });

  it('opens a gzipped file with an awkward name in a tab', async () => {
    const name = 'run #1 [50%] 思考.jsonl.gz';
    const file = await saveFile(name, gzipSync(jsonLines(tripTrace('a'), tripTrace('b'))));
    assertOpened(await command('openFile', file), [name, 2]);
    await eventually(() => assert.equal(activeViewType(), VIEWER));
    assert.deepEqual(await shownField('id'), ['a', 'b']);
  });

  it('opens a file in the sidebar, and no tab', async () => {
    assertOpened(await command('openInSidebar', await saveTrips('side')), ['trips.jsonl', 1]);
    assert.equal(activeViewType(), undefined);
    assert.deepEqual(await shownField('id'), ['side']);
  });

  it("analyses the editor's unsaved text", async () => {
    const editor = await vscode.window.showTextDocument(await saveTrips('saved'));
    const added = jsonLines(tripTrace('unsaved'));
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), added));
    assertOpened(await command('analyzeEditor'), ['trips.jsonl', 2]);
    assert.deepEqual(await shownField('id'), ['saved', 'unsaved']);
  });

  it('analyses only the selection', async () => {
    const editor = await editText('Notes.\nSo the answer is 12.\nMore notes.');
    editor.selection = new vscode.Selection(1, 0, 1, 20);
    assertOpened(await command('analyzeSelection'), ['Selection', 1]);
    assert.deepEqual(await shownField('reasoning'), ['So the answer is 12.']);
  });

  it('opens nothing for an empty selection', async () => {
    await editText(TRIP_TEXT);
    assert.equal(await command('analyzeSelection'), undefined);
  });

  it('analyses the clipboard', async () => {
    const before = await vscode.env.clipboard.readText();
    try {
      await vscode.env.clipboard.writeText(TRIP_TEXT);
      assertOpened(await command('analyzeClipboard'), ['Clipboard', 1]);
      assert.deepEqual(await shownField('answer'), ['470']);
    } finally {
      await vscode.env.clipboard.writeText(before);
    }
  });

  it('is the default editor for annotated traces only', async () => {
    const text = jsonLines(tripTrace('a'));
    await vscode.commands.executeCommand('vscode.open', await saveFile('a.thinkscope.jsonl', text));
    await eventually(() => assert.equal(activeViewType(), VIEWER));
    const plain = await saveFile('a.jsonl', text);
    await vscode.commands.executeCommand('vscode.open', plain);
    await eventually(() =>
      assert.equal(vscode.window.activeTextEditor?.document.uri.fsPath, plain.fsPath),
    );
  });

  it('names the line of a bad record, and opens the rest', async () => {
    const text = `${jsonLines(tripTrace('before'))}{"id": "cut", "reasoning\n${jsonLines(tripTrace('after'))}`;
    const { problems } = await command('openFile', await saveFile('broken.jsonl', text));
    assert.deepEqual(
      problems.map(({ line }) => line),
      [2],
    );
    assert.match(problems[0]!.message, /JSON/);
    assert.deepEqual(await shownField('id'), ['before', 'after']);
  });
});
