import { expect, it } from 'vitest';
import { replay } from '../../../src/exit/replay';
import { segment } from '../../../src/trace/segmenter';
import { splitThinking } from '../../../src/trace/thinking';
import { isUnspaced } from '../../../src/trace/unspaced';
import { defaults, probeAtStep, syntheticTrace } from '../exit/synthetic';
import { describeWithData, probedFiles, readRecords } from './shared-data';

describeWithData("conformance with PUMA's pipeline", () => {
  it('cuts the same steps, except in long paragraphs and unspaced text', () => {
    const files = probedFiles().filter((file) => file.includes('seed42'));
    const responses = new Map(files.flatMap(readRecords).map(({ id, response }) => [id, response]));
    const vectors = readRecords('vectors/segmentation.jsonl');
    let compared = 0;

    for (const { id, step_lengths } of vectors) {
      const { reasoning } = splitThinking(responses.get(id));
      const paragraphs = reasoning.split(/\n\s*\n/).map((text) => text.trim());
      if (paragraphs.some((text) => [...text].length > 2000 || isUnspaced(text))) continue;
      expect(
        segment(reasoning).map(({ text }) => [...text].length),
        id,
      ).toEqual(step_lengths);
      compared++;
    }
    expect([compared, vectors.length]).toEqual([890, 912]);
  });

  it('finds the same candidates and exits', () => {
    const vectors = readRecords('vectors/puma-exits.jsonl');
    expect(vectors).toHaveLength(600);

    for (const { settings, similarity, probes, expected } of vectors) {
      const trace = syntheticTrace(similarity, {
        probes: probes.map(([answer, confidence], i) => probeAtStep(i + 1, answer, confidence)),
      });
      const { exit } = replay(trace, { ...defaults, ...settings, redundancy: settings.similarity });
      const { candidates, kind, kept_steps } = exit;
      expect({ candidates, exit: kind, kept_steps }).toEqual(expected);
    }
  });
});
