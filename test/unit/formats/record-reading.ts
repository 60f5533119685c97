import { readRecord } from '../../../src/formats/read-record';

export const raw = (record, shared?) => ({
  line: 1,
  json: Buffer.from(JSON.stringify(record)),
  shared,
});

/** What one record gives: its traces, their mappings and the messages of its problems. */
export function entriesOf(record, reading = {}, shared?) {
  const entries = readRecord(raw(record, shared), 1, reading);
  return {
    traces: entries.flatMap((entry) => entry.trace ?? []),
    mappings: entries.flatMap((entry) => entry.mapping ?? []),
    problems: entries.flatMap((entry) => entry.problem?.message ?? []),
  };
}

export function tracesOf(record, reading = {}, shared?) {
  const { traces, problems } = entriesOf(record, reading, shared);
  if (problems[0]) throw new Error(problems[0]);
  return traces;
}

export function traceOf(record, reading = {}, shared?) {
  const traces = tracesOf(record, reading, shared);
  if (traces.length !== 1) throw new Error(`${traces.length} traces`);
  return traces[0];
}

export const MONOLOGUE =
  'Okay, so I need to add three and four. Hmm, that is seven. Wait, let me check: yes, seven.';

export const user = (content) => ({ role: 'user', content });
export const assistant = (content, more = {}) => ({ role: 'assistant', content, ...more });
export const completion = (message, more = {}) => ({
  choices: [{ index: 0, message: { role: 'assistant', ...message }, finish_reason: 'stop' }],
  ...more,
});
