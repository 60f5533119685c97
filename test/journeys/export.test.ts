import { existsSync, readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Workbench } from '../../scripts/vscode/workbench';
import { jsonLines, parseJsonLines, tripTrace } from '../extension/sample-traces';
import { dataFolder, describeWithData, readRecords } from '../unit/reference/shared-data';
import { expectCurves, expectText, expectVerifiedExit } from './checks';
import { useInstalled } from './installed';

/** Answers the export's questions up to the preview. */
async function previewDais(workbench: Workbench, scope: 'All traces' | 'This trace') {
  await workbench.pick('DAIS training records');
  await workbench.pick(scope);
  await expectText(workbench.editor).toMatch(/Preview.*Record\s1/s);
}

async function writeDais(workbench: Workbench, folder: string) {
  await workbench.answerNotification(/gave .* records/, 'Write…');
  await workbench.answer('Export to folder', folder);
  await workbench.notification('Saved in').waitFor();
  return parseJsonLines(await readFile(join(folder, 'train.jsonl'), 'utf8'));
}

describe('exporting DAIS records', () => {
  const installed = useInstalled(() => ({
    'trips.jsonl': jsonLines(tripTrace('a'), tripTrace('b'), { ...tripTrace('wrong'), gold: '9' }),
  }));

  it('writes nothing when the preview is declined', async () => {
    const { workbench, workspace } = installed;
    await (await installed.open('trips.jsonl')).settled();
    const before = await readdir(workspace);
    await workbench.runCommand('ThinkScope: Export…');
    await previewDais(workbench, 'All traces');
    await workbench.answerNotification(/gave .* records/, 'Cancel');
    await workbench.editorTab('preview').waitFor({ state: 'detached' });
    expect(await readdir(workspace)).toEqual(before);
  });

  it('previews, then writes the right traces and counts the rest', async () => {
    const { workbench, workspace } = installed;
    const folder = join(workspace, 'all records');
    await (await installed.open('trips.jsonl')).settled();
    await workbench.runCommand('ThinkScope: Export…');
    await previewDais(workbench, 'All traces');
    await expectText(workbench.editor).toMatch(/1\strace\sdropped:\swrong\sanswer/);
    expect(existsSync(folder)).toBe(false);

    const records = await writeDais(workbench, folder);
    expect(records.filter(({ stage }) => stage === 'final')).toMatchObject([
      { trace_id: 'a', output: '470' },
      { trace_id: 'b', output: '470' },
    ]);
    expect(records.find(({ stage }) => stage === '2')?.input).toContain('Previous states:');
  });

  it("exports the trace on screen from the viewer's button", async () => {
    const { workbench, workspace } = installed;
    const viewer = await installed.open('trips.jsonl');
    await viewer.goToTrace(2);
    await expectText(viewer.traceId).toBe('b');
    await viewer.button('Export').click();
    await previewDais(workbench, 'This trace');
    const records = await writeDais(workbench, join(workspace, 'one'));
    expect(new Set(records.map(({ trace_id }) => trace_id))).toEqual(new Set(['b']));
  });
});

describeWithData('real traces with recorded probes', () => {
  const name = 'qwen3-8b-seed42.jsonl.gz';
  const path = join(dataFolder, 'probed', name);
  const installed = useInstalled(() => ({ [name]: readFileSync(path) }));

  it('draws candidate and verified markers, and exports DAIS records', async () => {
    const { workbench, workspace } = installed;
    const traces = readRecords(path).length;
    const viewer = await installed.open(name);
    await viewer.settled();
    await expectText(viewer.traceCount).toContain(`of ${traces} traces`);
    await viewer.chooseFirstTrace('verified');
    await expectVerifiedExit(viewer);
    await expectCurves(viewer);

    await workbench.runCommand('ThinkScope: Export…');
    await previewDais(workbench, 'All traces');
    const records = await writeDais(workbench, join(workspace, 'records'));
    expect(records.filter(({ stage }) => stage === 'final').length).toBeGreaterThan(traces / 2);
  });
});
