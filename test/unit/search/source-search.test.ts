import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { RecordIndex } from '../../../src/corpus/record-index';
import { SourceSearch } from '../../../src/engine/source-search';
import { traceKey } from '../../../src/table/row';

// The threads' script exists only in the build.
vi.mock('node:worker_threads', async (original) => {
  const threads = await original();
  class Worker extends threads.Worker {
    constructor(script, options) {
      super(`./dist/${script.pathname.split('/').at(-1)}`, options);
    }
  }
  return { ...threads, Worker };
});

const query = (text, regex = false) => ({ text, regex, caseSensitive: false });
const line = (record) => Buffer.from(`${JSON.stringify(record)}\n`);

function open(bytes) {
  const index = new RecordIndex({ name: 'a.jsonl', bytes }, () => search.work());
  const onChange = vi.fn();
  const search = new SourceSearch(index, {}, onChange);
  onTestFinished(() => (search.search(null), index.close()));
  const until = (asked, test) =>
    vi.waitUntil(() => test(search.search(asked)) && search.search(asked), { timeout: 50_000 });
  return { search, onChange, until };
}

describe("the viewer's search", () => {
  it('finds matches while records are still arriving', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const { until, onChange } = open(
      (async function* () {
        yield line({ reasoning: `😀 needle ${'and so on '.repeat(10_000)}` });
        await held;
        yield line({ reasoning: 'Hay.' });
        yield line({
          question: 'Where?',
          responses: ['<think>Hay.</think>', '<think>Needle.</think>'],
        });
      })(),
    );
    const early = await until(query('needle'), ({ matches }) => matches.size > 0).finally(release);
    expect(early.done).toBe(false);
    expect(early.matches.get(0)).toMatchObject({ field: 'reasoning', start: 2, end: 8 });
    expect(onChange).toHaveBeenCalled();

    const { matches, progress } = await until(query('needle'), ({ done }) => done);
    expect([[...matches.keys()], progress]).toEqual([[0, traceKey(2, 1)], 1]);
  });

  it('reports an invalid or slow pattern, and answers the next query', async () => {
    const { until, search } = open([line({ reasoning: `${'a'.repeat(80)}!` })]);
    const ended = (asked) => until(asked, ({ done }) => done);
    expect((await ended(query('(', true))).error).toContain('invalid');
    expect((await ended(query('^(a+)+$', true))).error).toContain('on one trace');
    search.search(query('^(a+)+b', true));
    expect(await ended(query('a!'))).toMatchObject({ error: undefined, matches: { size: 1 } });
    expect(search.search(null)).toBeNull();
  });
});
