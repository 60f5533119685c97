import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { jsonLines, tripTrace } from '../extension/sample-traces';
import { expectText } from './checks';
import { useInstalled } from './installed';

const traces = (...ids: string[]) =>
  jsonLines(...ids.map((id) => ({ ...tripTrace(id), question: `How far is trip ${id}?` })));

describe('a folder that changes while it is open', () => {
  const installed = useInstalled(() => ({}));
  const pathOf = (...names: string[]) => join(installed.workspace, ...names);

  it('follows its files, and keeps the trace and the note being typed', async () => {
    await mkdir(pathOf('runs', 'more'), { recursive: true });
    await writeFile(pathOf('runs', 'b.jsonl'), traces('first', 'second'));
    await writeFile(pathOf('runs', 'more', 'c.jsonl'), traces('third'));
    const viewer = await installed.open('runs');
    await expectText(viewer.traceCount).toMatch('1 of 3');
    const { keyboard } = installed.workbench.page;
    const noteBox = viewer.frame.getByRole('textbox', { name: 'Your note' });
    await viewer.traceId.click();
    await keyboard.press('t');
    await noteBox.fill('half');

    await writeFile(pathOf('runs', 'a.jsonl'), traces('new'));
    await expectText(viewer.traceCount).toMatch('2 of 4');
    await expectText(viewer.traceId).toBe('first');
    await noteBox.press('End');
    await keyboard.type(' typed\n');
    const notesOf = (name: string) => readFile(pathOf('runs', `${name}.thinkscope-notes`), 'utf8');
    await expect.poll(() => notesOf('b.jsonl')).toContain('half typed');
    await expect(notesOf('a.jsonl')).rejects.toThrow('ENOENT');

    await rm(pathOf('runs', 'a.jsonl'));
    await expectText(viewer.traceCount).toMatch('1 of 3');
    await rename(pathOf('runs', 'more'), pathOf('more'));
    await expectText(viewer.traceCount).toMatch('1 of 2');
    await rename(pathOf('more'), pathOf('runs', 'more'));
    await expectText(viewer.traceCount).toMatch('1 of 3');
  });
});
