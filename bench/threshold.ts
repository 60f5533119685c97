import { Command } from 'commander';
import { embeddingDetector } from '../src/detect/embedding';
import { loadEmbedder } from '../src/embedders';
import { readLabelledTraces } from '../scripts/fitting/labelled-traces';
import { auc, mean, type Prediction } from '../scripts/fitting/metrics';
import { fromUserFolder, runProgram } from '../scripts/project';

const THRESHOLDS = [0.35, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95];

function percent<T>(items: T[], test: (item: T) => boolean): string {
  return items.length ? `${(100 * mean(items.map((item) => Number(test(item))))).toFixed(1)}%` : '';
}

async function report(labels: string, model: string | undefined): Promise<void> {
  const traces = readLabelledTraces(fromUserFolder(labels));
  const embedder = await loadEmbedder({ embedder: model });
  const detector = embeddingDetector(embedder, 1);
  const steps: Prediction[] = [];
  for (const trace of traces) {
    const score = detector.start(trace.question);
    for (const [index, text] of trace.steps.entries()) {
      const { redundancy } = await score({ text, stated: null });
      if (redundancy === null) continue;
      steps.push({ probability: redundancy, label: trace.labels[index] !== 'new' });
    }
  }

  const isRedundant = ({ label }: Prediction) => label;
  console.log(
    `${embedder.name}: ${steps.length} scored steps, ${percent(steps, isRedundant)} of them ` +
      `labelled redundant; AUC ${auc(steps).toFixed(3)}`,
  );
  console.table(
    THRESHOLDS.map((threshold) => {
      const isFlagged = ({ probability }: Prediction) => probability >= threshold;
      return {
        threshold,
        flagged: percent(steps, isFlagged),
        precision: percent(steps.filter(isFlagged), isRedundant),
        recall: percent(steps.filter(isRedundant), isFlagged),
        'new steps flagged': percent(
          steps.filter((step) => !isRedundant(step)),
          isFlagged,
        ),
      };
    }),
  );
}

await runProgram(
  new Command('npm run bench:threshold --')
    .description("show what each threshold on an embedder's cosine flags in labelled steps")
    .argument('<LABELS>', 'JSON Lines with id, question, steps, labels and repeats')
    .argument('[EMBEDDER]', 'a preset, a Hugging Face id or an absolute folder (default: minilm)')
    .action(report),
);
