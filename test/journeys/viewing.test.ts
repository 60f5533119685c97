import { describe, expect, it } from 'vitest';
import { ViewerPage } from '../../scripts/vscode/viewer-page';
import { jsonLines, TRIP_TEXT, tripTrace } from '../extension/sample-traces';
import { expectCurves, expectText, expectVerifiedExit, paintedColumns } from './checks';
import { useInstalled } from './installed';

const MARKUP = [
  '<img id="planted" src="x" onerror="document.body.dataset.ran = 1">',
  '<script id="planted">document.body.dataset.ran = 1</script>',
  '[close it](command:workbench.action.closeAllEditors) ![picture](x.png)',
];
const MARKUP_IN_MATHS = '$\\href{command:x}{y}$ and $\\htmlId{planted}{z}$';

describe('viewing', () => {
  const installed = useInstalled(() => ({
    'trips.jsonl': jsonLines(tripTrace('first'), tripTrace('second')),
    'notes.md': TRIP_TEXT,
    'broken.jsonl': `${jsonLines(tripTrace('whole'))}{"reasoning": "cut\n`,
    'maths.jsonl': jsonLines({ steps: ['Half is $\\frac{1}{2}$.', 'It costs $5 or $12 in all.'] }),
    'hostile.jsonl': jsonLines({
      id: MARKUP[0],
      model: MARKUP[1],
      question: MARKUP[0],
      gold: MARKUP[0],
      steps: [...MARKUP, MARKUP_IN_MATHS],
      probes: [{ step: 1, answer: MARKUP[0], confidence: 0.5 }],
    }),
  }));

  it('opens the example from the palette, with curves and markers', async () => {
    const { workbench } = installed;
    await workbench.runCommand('ThinkScope: Open the Example');
    const viewer = new ViewerPage(workbench.tab);
    await expectText(viewer.traceCount).toContain('1 of 3 traces');
    await expectCurves(viewer);
    await viewer.markers('candidate').first().hover();
    await expectText(viewer.markerExplanation).toMatch(/candidate/i);
  });

  it('marks a verified exit, and explains it', async () => {
    await expectVerifiedExit(await installed.open('trips.jsonl'));
  });

  it('says why there is no similarity curve offline, and draws the rest', async () => {
    const viewer = await installed.open('trips.jsonl');
    await expectText(viewer.similarityNote).toMatch(/No similarity curve.*127\.0\.0\.1.*refused/);
    await expectCurves(viewer);
    expect(await paintedColumns(viewer.chart('redundancy'), 'purple')).toBe(0);
  });

  it('moves the exit with a threshold, and back on reset', async () => {
    const viewer = await installed.open('trips.jsonl');
    await expectText(viewer.headline).toContain('Verified exit after step 10 of 16');
    await viewer.setThreshold('Earliest step', 12);
    await expectText(viewer.headline).toContain('Verified exit after step 12 of 16');
    await expectText(viewer.method).toContain('from step 12');

    await viewer.setThreshold('Confidence', 0.995);
    await expectText(viewer.headline).toMatch(/^No verified exit/);
    await expect.poll(() => viewer.markers('verified').count()).toBe(0);
    await viewer.button('Reset').click();
    await expectText(viewer.headline).toContain('after step 10 of 16');
  });

  it("analyses a selection in the sidebar, from the editor's menu", async () => {
    const { workbench } = installed;
    await workbench.openFile('notes.md');
    await expectText(workbench.editor).toContain('<think>');
    await workbench.runCommand('Select All');
    await workbench.contextMenu(workbench.editor.getByText('train:'), 'Analyse the Selection');

    const viewer = new ViewerPage(workbench.sidebar);
    await expectText(viewer.sourceName).toBe('Selection');
    await expectText(viewer.frame.getByTestId('first-stated')).toMatch(/first stated at step \d/);
    // Without probes, nothing may claim to be verified.
    expect(await viewer.headline.innerText()).not.toMatch(/^Verified/);
  });

  it('works by keyboard', async () => {
    const viewer = await installed.open('trips.jsonl');
    const { keyboard } = installed.workbench.page;
    const currentStep = () => viewer.currentStep.getAttribute('data-step');
    async function tabTo(selector: string) {
      const focused = viewer.frame.locator(`${selector}:focus`);
      for (let presses = 0; (await focused.count()) === 0; presses++) {
        expect(presses, `presses of Tab to reach ${selector}`).toBeLessThan(20);
        await keyboard.press('Tab');
      }
    }
    await viewer.settled();
    await viewer.sourceName.click();

    await tabTo('[role=listbox]');
    await keyboard.press('ArrowDown');
    await expectText(viewer.traceId).toBe('second');

    await tabTo('[role=slider]');
    await keyboard.press('ArrowRight');
    await expect.poll(currentStep).toBe('2');

    await tabTo('[data-testid=marker]');
    await expectText(viewer.markerExplanation).toMatch(/verified/i);

    await tabTo('[data-testid=step]');
    await keyboard.press('End');
    await expect.poll(currentStep).toBe('16');
    await expectText(viewer.cursor).toContain('Step 16 of 16');
  });

  it('shows a flagged step beside the one that it repeats', async () => {
    const viewer = await installed.open('trips.jsonl');
    const recheck = viewer.steps.filter({ hasText: 'double-check the hotel' }).first();
    await recheck.getByRole('button', { name: /^repeats/ }).click();
    await expectText(recheck.getByTestId('repeated')).toContain('Two rooms for 3 nights');
  });

  it('typesets maths but not prices, and shows the raw text on request', async () => {
    const viewer = await installed.open('maths.jsonl');
    await expectText(viewer.steps).toContain('It costs $5 or $12 in all.');
    await expect.poll(() => viewer.steps.locator('.katex').count()).toBe(1);
    await viewer.button('Raw text').click();
    await expectText(viewer.steps).toContain('$\\frac{1}{2}$');
  });

  it('names a bad record beside the traces that opened', async () => {
    const viewer = await installed.open('broken.jsonl');
    await expectText(viewer.problems).toMatch(/Line 2: .*JSON/);
    await expectText(viewer.traceId).toBe('whole');
  });

  it('keeps hostile text as text', async () => {
    const viewer = await installed.open('hostile.jsonl');
    await viewer.frame.getByTestId('question').locator('summary').click();
    for (const text of MARKUP) await expectText(viewer.steps).toContain(text);
    await expectText(viewer.traceId).toBe(MARKUP[0]);
    expect(await viewer.frame.locator('#planted, img, a, [data-ran]').count()).toBe(0);
  });

  it('redraws the charts in each theme', async () => {
    const viewer = await installed.open('trips.jsonl');
    const pictures = new Set<string>();
    for (const theme of ['dark', 'high-contrast', 'high-contrast-light', 'light'] as const) {
      await installed.workbench.setTheme(theme);
      await viewer.settled(theme);
      await expectCurves(viewer);
      const chart = viewer.chart('redundancy');
      pictures.add(await chart.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()));
    }
    expect(pictures.size).toBe(4);
  });
});
