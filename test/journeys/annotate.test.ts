import { mkdir, readFile, rm, rmdir, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import axe from 'axe-core';
import { beforeEach, describe, expect, it } from 'vitest';
import type { ViewerPage } from '../../scripts/vscode/viewer-page';
import { jsonLines, parseJsonLines, TRIP_TEXT, tripTrace } from '../extension/sample-traces';
import { expectText } from './checks';
import { useInstalled } from './installed';

/** Annotations belong to a trace's text, so the two must differ. */
const TRIPS = jsonLines(tripTrace('first'), { ...tripTrace('second'), reply: '470' });
const FILES = ['labels', 'note', 'linked', 'beside', 'blocked', 'sidebar'];

describe('annotating', () => {
  const installed = useInstalled(() => ({
    ...Object.fromEntries(FILES.map((name) => [`${name}.jsonl`, TRIPS])),
    'gold.jsonl': jsonLines({ id: 'sum', answer: '5' }),
  }));
  const page = () => installed.workbench.page;
  const pathOf = (name: string) => join(installed.workspace, name);
  const part = (viewer: ViewerPage, id: string) => viewer.frame.getByTestId(id);
  const expectLabelled = (viewer: ViewerPage, count: number) =>
    expectText(part(viewer, 'step-counts')).toMatch(count ? ` ${count} labelled` : /flagged$/);
  const expectClean = () => expect.poll(() => page().locator('.tab.dirty').count()).toBe(0);
  const expectSaved = (name: string) =>
    expect.poll(async () => {
      const log = await readFile(pathOf(`${name}.thinkscope-notes`), 'utf8');
      return parseJsonLines(log).map(({ edit }) => (edit as { value: unknown }).value);
    });

  // A second try must not find the first one's annotations.
  beforeEach(async () => {
    const sidecars = FILES.map((name) => pathOf(`${name}.jsonl.thinkscope-notes`));
    await Promise.all(sidecars.map((path) => rm(path, { recursive: true, force: true })));
  });

  async function openAndFocus(name: string, place?: 'sidebar') {
    const viewer = await installed.open(name, place);
    await viewer.traceId.click();
    return viewer;
  }

  async function chooseFromEditMenu(command: string) {
    await page().locator('.menubar-menu-button').first().click();
    await page().getByRole('menuitem', { name: 'Edit', exact: true }).hover();
    await page().getByRole('menuitem', { name: command }).hover();
    await page().keyboard.press('Enter');
  }

  it('keeps fast labels in order, through undo, redo and a reload', async () => {
    const { keyboard } = page();
    const viewer = await openAndFocus('labels.jsonl');
    await keyboard.type('nnnncrcrcrcrcrcr');
    const typed = [...Array(4).fill('new'), ...Array(6).fill(['check', 'repeat']).flat()];
    await expectSaved('labels.jsonl').toEqual(typed);

    await keyboard.press('ControlOrMeta+z');
    await expectLabelled(viewer, 15);
    await chooseFromEditMenu('Undo');
    await expectLabelled(viewer, 14);
    await viewer.currentStep.click();
    await keyboard.press('ControlOrMeta+Shift+z');
    await expectLabelled(viewer, 15);
    await expectText(viewer.cursor).toContain('Step 16 of 16');
    await expectClean();

    await page().reload();
    await expectText(viewer.cursor).toContain('Step 1 of 16');
    await expectLabelled(viewer, 15);
    expect(await readFile(pathOf('labels.jsonl'), 'utf8')).toBe(TRIPS);
  });

  it('moves the cut, judges the trace, and undoes only typing in the note', async () => {
    const { keyboard } = page();
    const viewer = await openAndFocus('note.jsonl');
    // One letter, because a browser may undo a word in several parts.
    await keyboard.type('jjjxdvts');
    await expect.poll(() => viewer.frame.getByLabel('Your note').inputValue()).toBe('s');
    await keyboard.press('ControlOrMeta+z');
    await expect.poll(() => viewer.frame.getByLabel('Your note').inputValue()).toBe('');
    await keyboard.type('Check the gold.\n?');

    await expectText(part(viewer, 'user-cut-summary')).toContain('after step 4 of 16');
    await expectText(part(viewer, 'verdict')).toBe('wrong (was graded right)');
    await expectSaved('note.jsonl').toEqual([
      expect.any(Number),
      'rejected',
      'wrong',
      'Check the gold.',
    ]);

    await part(viewer, 'key-help').waitFor();
    const found = `${axe.source}; axe.run().then(({ violations }) => violations.map(({ id }) => id))`;
    expect(await viewer.frame.locator('body').evaluate(found)).toEqual([]);
  });

  it('opens a link at its step', async () => {
    const { workbench } = installed;
    const viewer = await openAndFocus('linked.jsonl');
    await viewer.button('Next trace').click();
    await expectText(viewer.traceId).toBe('second');
    await page().keyboard.type('jjjjjjl');
    const copied = () => page().evaluate<string>('navigator.clipboard.readText()');
    await expect.poll(copied).toContain('file=linked.jsonl&trace=second&step=7');

    await workbench.closeEverything();
    await workbench.runCommand('ThinkScope: Open a Link to a Step');
    await workbench.answer('Link to a trace', await copied());
    await expectText(viewer.traceId).toBe('second');
    await expectText(viewer.cursor).toContain('Step 7 of 16');
  });

  it('does not write the file when a text editor has it open too', async () => {
    const { mtimeMs } = await stat(pathOf('beside.jsonl'));
    await installed.workbench.openFile('beside.jsonl');
    await installed.workbench.runCommand('View: New Editor Group to the Right');
    await openAndFocus('beside.jsonl');
    expect(await installed.workbench.editorTab('beside.jsonl').count()).toBe(2);
    await page().keyboard.type('n');
    await expectSaved('beside.jsonl').toEqual(['new']);
    await expectClean();
    expect((await stat(pathOf('beside.jsonl'))).mtimeMs).toBe(mtimeMs);
  });

  it('shows a change that was not saved, and saves it on request', async () => {
    const viewer = await openAndFocus('blocked.jsonl');
    await mkdir(pathOf('blocked.jsonl.thinkscope-notes'));
    await page().keyboard.type('nc');
    await expectText(part(viewer, 'unsaved')).toContain('2 changes not saved');
    await expectLabelled(viewer, 0);

    await rmdir(pathOf('blocked.jsonl.thinkscope-notes'));
    await viewer.button('Try again').click();
    await expectSaved('blocked.jsonl').toEqual(['new', 'check']);
    await expectLabelled(viewer, 2);
  });

  it("remembers a folder's field mapping and gold file", async () => {
    const { workbench } = installed;
    await mkdir(pathOf('runs'));
    const record = { id: 'sum', reasoning: TRIP_TEXT, draft: 'Two and three.', response: '5' };
    await writeFile(pathOf('runs/a.jsonl'), jsonLines(record));
    const viewer = await installed.open('runs');
    const choose = async (button: string) => {
      await part(viewer, 'mapping').locator('summary').click();
      await viewer.button(button).click();
    };
    await choose('Change the mapping…');
    await workbench.pick('Reasoning');
    await workbench.pick('draft');
    await expectText(viewer.steps).toContain('Two and three.');
    await choose('Gold answers…');
    await workbench.pick('gold.jsonl');
    await expectText(part(viewer, 'facts')).toContain('Gold 5');

    await workbench.closeEverything();
    await installed.open('runs');
    await expectText(part(viewer, 'facts')).toContain('Gold 5');
    await part(viewer, 'mapping').locator('summary').click();
    await expectText(part(viewer, 'mapping')).toMatch(/a\.jsonl, line 1[^]*draft \(your choice\)/);
  });

  it('undoes and redoes in the sidebar, and leaves the tab beside it alone', async () => {
    const { keyboard } = page();
    const tab = await openAndFocus('linked.jsonl');
    await keyboard.type('n');
    const sidebar = await openAndFocus('sidebar.jsonl', 'sidebar');
    await keyboard.type('ncr');
    for (const key of ['z', 'z', 'Shift+z']) await keyboard.press(`ControlOrMeta+${key}`);
    await expectSaved('sidebar.jsonl').toEqual(['new', 'check', 'repeat', null, null, 'check']);
    await expectLabelled(sidebar, 2);
    await expectLabelled(tab, 1);
  });
});
