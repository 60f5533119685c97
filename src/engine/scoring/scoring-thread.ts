import { workerData } from 'node:worker_threads';
import { serveTasks } from '../../corpus/worker-pool';
import { Analyzer } from '../analyzer';
import { scoreRecords, type ScoredRecord, type ScoringTask } from './score-records';

const { options, reading } = workerData as Pick<Analyzer, 'options' | 'reading'>;
// The caller has already downloaded whatever the options name.
const analyzer = await Analyzer.load(options, {}, reading);

serveTasks<ScoringTask, ScoredRecord[]>(
  (task) => scoreRecords(analyzer, task),
  (scored) =>
    scored.flatMap(({ entries }) =>
      entries.flatMap((entry) => ('json' in entry ? entry.json.buffer : [])),
    ),
);
