import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { EXPORT_LEDGER } from '../../../src/formats/export-ledger';
import { listTraceFiles } from '../../../src/formats/folder';
import { readSource } from '../../../src/formats/read';
import { folderOf, problemAt, split } from './splitting';

const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']));

describe('a folder', () => {
  it('lists its traces in natural order, and nothing else', async () => {
    const wanted = ['a.csv.gz', 'run-2/x.eval', 'run-10/x.parquet', 'z.jsonl.zst'];
    const folder = folderOf({
      ...empty(
        ...wanted,
        'README.md',
        'LICENSE.data.txt',
        '.git/a.json',
        '._a.csv',
        'node_modules/a.json',
      ),
      ...empty(
        'a.csv.gz.thinkscope-notes',
        'plot.png',
        'out/steps.csv',
        'out/traces.thinkscope.jsonl',
      ),
      [`out/${EXPORT_LEDGER}`]: [
        ['steps.csv', '1@1'],
        ['traces.thinkscope.jsonl', '1@1'],
      ],
    });
    expect(await listTraceFiles(folder)).toEqual(wanted.map((name) => join(folder, name)));
    const out = join(folder, 'out');
    expect(await listTraceFiles(out)).toEqual([join(out, 'traces.thinkscope.jsonl')]);
  });

  it('follows links, but not in circles, and lists a broken one for its error', async () => {
    const folder = folderOf(empty('a/x.jsonl'));
    symlinkSync(folder, join(folder, 'a', 'loop'), 'junction');
    symlinkSync(folderOf(empty('y.jsonl')), join(folder, 'b'), 'junction');
    symlinkSync(join(folder, 'gone'), join(folder, 'c.jsonl'), 'junction');
    const paths = await listTraceFiles(folder);
    expect(paths).toEqual(['a/x.jsonl', 'b/y.jsonl', 'c.jsonl'].map((name) => join(folder, name)));
    expect((await split({ path: paths[2] })).problems).toEqual([problemAt(null, /no such file/)]);
  });

  it('says when it has no traces', async () => {
    await expect(listTraceFiles(folderOf(empty('README.md')))).rejects.toThrow(
      /no files of traces/,
    );
  });
});

describe('a PUMA run', () => {
  const answers = [1, 2, 3].map((n) => ({
    question: `q ${n}`,
    reasoning: 'One.\n\nTwo.',
    raw_response: `It is ${n}.`,
    model_answer: String(n),
    ground_truth_answer: String(n),
  }));
  const trial = (question_idx, stopped_len, reasoning_prefix = 'One.') => ({
    question_idx,
    stopped_len,
    success: true,
    reasoning_prefix,
    final_answer: `${question_idx}.${stopped_len}`,
    confidence: 0.9,
    count_reasoning_tokens: 2 * stopped_len,
  });
  const trials = [
    trial(1, 1),
    { question_idx: 1, stopped_len: 2, success: true, skipped: true },
    trial(3, 1),
    trial(3, 2),
  ];
  const run = (files = {}) =>
    folderOf({
      'answers.json': answers,
      'filtered_steps.json': answers.map((answer) => ({
        ...answer,
        reasoning_steps: ['One.', 'Two.'],
        step_similarities: [null, 0.5],
      })),
      'trial_answers.json': trials,
      'final_candidates.json': [{ question_idx: 3, stopped_len: 2, stop_reason: 'full_reasoning' }],
      ...files,
    });
  const probed = ({ values }) => values.map(({ probes }) => probes.map(({ answer }) => answer));

  it('is one source, whose files are joined', async () => {
    const path = run();
    expect(await listTraceFiles(path)).toEqual([path]);
    const entries = [];
    for await (const entry of readSource({ path })) entries.push(entry);
    expect(entries).toHaveLength(3);
    expect(entries[2].trace).toMatchObject({
      id: '3',
      question: 'q 3',
      reply: 'It is 3.',
      gold: '3',
      givenSteps: ['One.', 'Two.'],
      probes: [
        { step: 1, answer: '3.1', confidence: 0.9, token_position: 2 },
        { step: 2, answer: '3.2', confidence: 0.9, token_position: 4 },
      ],
      fields: {
        puma_similarities: [null, 0.5],
        puma_stopped_len: 2,
        puma_stop_reason: 'full_reasoning',
      },
    });
  });

  it('is not any folder with an answers.json', async () => {
    const folder = folderOf({ 'answers.json': answers });
    expect(await listTraceFiles(folder)).toEqual([join(folder, 'answers.json')]);
  });

  it('takes its trials in any order', async () => {
    const found = await split({ path: run({ 'trial_answers.json': trials.toReversed() }) });
    expect([probed(found), found.problems]).toEqual([[['1.1'], [], ['3.1', '3.2']], []]);
  });

  it('names trials that come too late in a large file', async () => {
    const late = [trial(1, 1, 'x'.repeat(9e6)), trial(2, 1), trial(1, 2)];
    const { problems } = await split({ path: run({ 'trial_answers.json': late }) });
    expect(problems).toEqual([problemAt(null, /question_idx 1 come too late/)]);
  });

  it('opens while its trials are half written', async () => {
    const found = await split({
      path: run({ 'trial_answers.json': JSON.stringify(trials).slice(0, -20) }),
    });
    expect(probed(found)).toEqual([['1.1'], [], ['3.1']]);
    expect(found.problems).toEqual([problemAt(null, /trial_answers.json, line 1: invalid JSON/)]);
  });
});
