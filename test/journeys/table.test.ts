import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { AxeResults } from 'axe-core';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import type { ViewerPage } from '../../scripts/vscode/viewer-page';
import { jsonLines, tripTrace } from '../extension/sample-traces';
import { expectText } from './checks';
import { useInstalled } from './installed';

const QUESTIONS = 60;
const HOSTILE_ID = '=1+1 <b id="planted">';

/** The terse model stops at the answer, in 100 tokens; the wordy one rechecks, in 300 or more. */
function runs() {
  const records = Array.from({ length: QUESTIONS }, (_, n) => {
    const trip = tripTrace('');
    const shared = { ...trip, question: `Trip ${n}. ${trip.question}`, level: n % 3 };
    const terse = { steps: trip.steps.slice(0, 4), probes: trip.probes.slice(0, 4) };
    const steps = trip.steps.map((step, at) => (n === 50 && at === 12 ? `${step} A zebra!` : step));
    return [
      {
        ...shared,
        ...terse,
        id: n ? `terse-${n}` : HOSTILE_ID,
        model: 'terse',
        response_tokens: 100,
      },
      { ...shared, steps, id: `wordy-${n}`, model: 'wordy', response_tokens: n === 7 ? 900 : 300 },
    ];
  });
  return jsonLines(...records.flat());
}

async function expectAccessible({ frame }: ViewerPage): Promise<void> {
  const axe = await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  const { violations } = (await frame.locator('body').evaluate(`${axe}; axe.run()`)) as AxeResults;
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
}

describe('the table', () => {
  const installed = useInstalled(() => ({
    'runs.jsonl': runs(),
    'late.jsonl': `{"reasoning": "cut\n${jsonLines(tripTrace('second'), tripTrace('third'))}`,
    'numbers.jsonl': jsonLines({ a: 1 }, { a: 2 }),
  }));

  async function open(view: string) {
    const viewer = await installed.open('runs.jsonl');
    await viewer.settled();
    await viewer.button(view).click();
    return viewer;
  }

  /** Saves under the name that the dialog suggests. */
  async function saved(name: string): Promise<Buffer> {
    const path = join(installed.workspace, name);
    const { page } = installed.workbench;
    const accept = page.getByRole('button', { name: 'OK', exact: true });
    await accept.waitFor();
    await expect.poll(() => page.locator('input:focus').inputValue()).toContain(name);
    await accept.click();
    await expect.poll(() => readFile(path, 'latin1').catch(() => '')).not.toBe('');
    return readFile(path);
  }

  it('filters by a column and a field, sorts, and saves what is left as CSV', async () => {
    const viewer = await open('Table');
    await viewer.addFilter('Model', 'terse');
    await viewer.addFilter('level', '0');
    await expectText(viewer.queryStatus).toBe('20 of 120 traces');
    await expectText(viewer.tableRows.first()).toContain(HOSTILE_ID);
    expect(await viewer.frame.locator('#planted').count()).toBe(0);
    await expectAccessible(viewer);

    await viewer.button('Save the table as CSV').click();
    const lines = parse<{ id: string }>(await saved('runs-table.csv'), {
      bom: true,
      columns: true,
    });
    expect(lines).toHaveLength(20);
    expect(lines[0]).toMatchObject({ id: `'${HOSTILE_ID}`, model: 'terse', 'fields.level': '0' });

    await viewer.button('Clear all').click();
    await viewer.button('Tokens').click();
    await expectText(viewer.tableRows.first()).toContain('wordy-7');
    await viewer.frame.getByRole('grid').press('End');
    await expectText(viewer.traceCount).toBe('120 of 120 traces');
    await viewer.frame.getByRole('grid').press('Enter');
    await expectText(viewer.traceId).toBe('terse-59');
  });

  it('opens a match at its step', async () => {
    const viewer = await open('Trace');
    await viewer.button('Use a regular expression').click();
    await viewer.frame.getByLabel('Search the traces').fill('ZEB(');
    await expectText(viewer.frame.getByRole('alert')).toContain('regular expression is invalid');
    await viewer.frame.getByLabel('Search the traces').fill('ZEB.A');
    await expectText(viewer.queryStatus).toBe('1 of 120 traces');
    await viewer.frame.getByTestId('snippet').click();
    await expectText(viewer.traceId).toBe('wordy-50');
    await expect.poll(() => viewer.currentStep.getAttribute('data-step')).toBe('13');
    await expectText(viewer.frame.getByTestId('found')).toContain('zebra');
  });

  it('goes from any view to the step that a link names', async () => {
    const { workbench } = installed;
    const viewer = await open('Overview');
    await workbench.runCommand('ThinkScope: Open a Link to a Step');
    await workbench.answer(
      'Link to a trace',
      'vscode://x/open?file=runs.jsonl&trace=wordy-40&step=9',
    );
    await expectText(viewer.traceId).toBe('wordy-40');
    await expect.poll(() => viewer.currentStep.getAttribute('data-step')).toBe('9');
    await expectText(viewer.traceCount).toBe('82 of 120 traces');
  });

  it("lists a bar's traces, by mouse or keyboard, and saves its chart", async () => {
    const viewer = await open('Overview');
    await viewer.button(/^wordy: 1 trace .* of 500 to 999 tokens/).click();
    await expectText(viewer.queryStatus).toBe('1 of 120 traces');
    await expectText(viewer.tableRows).toContain('wordy-7');

    await viewer.button('Overview').click();
    await viewer.button(/^terse: no exit, 60 traces/).press('ArrowDown');
    await installed.workbench.page.keyboard.press('Enter');
    await expectText(viewer.frame.getByTestId('filter-chip')).toBe('Model: wordy\nExit: verified');

    await viewer.button('Overview').click();
    await viewer.button('Save the chart "Exits" as PNG').click();
    expect((await saved('runs-exits.png')).toString('latin1', 1, 4)).toBe('PNG');
    await expectAccessible(viewer);
  });

  it('compares two models, and shows a question side by side', async () => {
    const viewer = await open('Compare');
    await expectText(viewer.frame.getByTestId('pairing')).toContain('60 questions paired');
    await expectText(viewer.frame.getByTestId('differences')).toMatch(/Tokens\s+100\s+310\s+\+210/);
    await expectAccessible(viewer);
    await viewer.frame.getByTestId('differing').getByRole('button').first().click();
    await expectText(viewer.traceId).toBe('terse-7\nwordy-7');
    await expectAccessible(viewer);

    await viewer.button('Trace').click();
    await viewer.goToTrace(4);
    await expectText(viewer.traceId).toBe('wordy-1');
    await viewer.button('Show beside another trace of this question').click();
    await expectText(viewer.traceId).toBe('wordy-1\nterse-1');
  });

  it('starts at the first trace that can be read, or offers to map the fields', async () => {
    await expectText((await installed.open('late.jsonl')).traceId).toBe('second');
    await installed.workbench.closeEverything();
    const viewer = await installed.open('numbers.jsonl');
    await viewer.button('Choose the fields to read').waitFor();
    await expectText(viewer.problems).toContain('Line 1');
  });
});
