import { decodeText } from '../bytes';
import { parseJson } from '../parse-json';
import { messageOf, type Problem } from '../problem';
import { isObject } from '../record/paths';
import type { Split } from './container';

export type Fields = Record<string, unknown>;

/** This much of a file is read before it is trusted to be in the order of its questions. */
const ORDER_CHECK_BYTES = 8 * 1024 * 1024;

export function parseElement(file: string, split: Split, problems: Problem[]): Fields | undefined {
  const { line } = 'problem' in split ? split.problem : split;
  try {
    if ('problem' in split) throw new Error(split.problem.message);
    const value = parseJson(decodeText(split.json));
    if (!isObject(value)) throw new Error('an element is not an object');
    return value;
  } catch (error) {
    const place = line === null ? file : `${file}, line ${line}`;
    problems.push({ line: null, message: `${place}: ${messageOf(error)}` });
    return undefined;
  }
}

/** Reads a file in step with the traces, or all of it first if it turns out to be in another order. */
export class ByQuestion {
  private readonly waiting = new Map<number, Fields[]>();
  private latest = 0;
  private bytes = 0;
  private isOrdered = true;

  constructor(
    private readonly name: string,
    private readonly elements: AsyncGenerator<Split> | undefined,
    private readonly keep: (element: Fields) => Fields,
    private readonly problems: Problem[],
  ) {}

  async take(question: number): Promise<Fields[]> {
    while (this.latest <= question || !this.isOrdered || this.bytes < ORDER_CHECK_BYTES) {
      const next = await this.elements?.next();
      if (!next || next.done) break;
      const element = parseElement(this.name, next.value, this.problems);
      if (!element || !('json' in next.value)) continue;
      const index = Number(element.question_idx);
      this.bytes += next.value.json.length;
      this.isOrdered &&= index >= this.latest;
      this.latest = index;
      const group = this.waiting.get(index) ?? [];
      this.waiting.set(index, group);
      group.push(this.keep(element));
    }
    const found = this.waiting.get(question) ?? [];
    this.waiting.delete(question);
    return found;
  }

  /** Reports what was joined to none of the `count` traces. */
  async finish(count: number): Promise<void> {
    await this.take(Infinity);
    const [index] = this.waiting.keys();
    if (index === undefined) return;
    const cause =
      index >= 1 && index <= count
        ? 'come too late and are left out; sort the file by question_idx'
        : 'belong to no trace';
    const message = `${this.name}: elements with question_idx ${index} ${cause}`;
    this.problems.push({ line: null, message });
  }

  async close(): Promise<void> {
    await this.elements?.return(undefined);
  }
}
