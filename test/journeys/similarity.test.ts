import { describe, expect, it } from 'vitest';
import { jsonLines } from '../extension/sample-traces';
import { expectText, LINE_COLUMNS, paintedColumns } from './checks';
import { useInstalled } from './installed';

const STEPS = [
  'The train tickets cost 92 euros in total.',
  'In total, the tickets for the train cost 92 euros.',
  'Penguins huddle together through the Antarctic winter.',
  'Through the winter in Antarctica, penguins stay huddled.',
];

describe('with the model hub', () => {
  const installed = useInstalled(() => ({ 'pairs.jsonl': jsonLines({ steps: STEPS }) }), {
    online: true,
  });

  it('downloads the embedder and draws the similarity curve', async ({ skip }) => {
    const viewer = await installed.open('pairs.jsonl');
    await viewer.settled();
    const note = await viewer.similarityNote.innerText();
    skip(note.includes('Could not download') && !process.env.THINKSCOPE_REQUIRE_ALL, note);
    expect(note).toMatch(/^Similarity: .*MiniLM/);
    expect(await paintedColumns(viewer.chart('redundancy'), 'purple')).toBeGreaterThan(
      LINE_COLUMNS,
    );

    async function similarityAt(step: number) {
      await viewer.steps.getByText(STEPS[step - 1]!).click();
      await expectText(viewer.cursor).toContain(`Step ${step} of`);
      return Number(await viewer.readout('Similarity').innerText());
    }
    expect(await similarityAt(2)).toBeGreaterThan(0.8);
    expect(await similarityAt(3)).toBeLessThan(0.3);
  });
});
