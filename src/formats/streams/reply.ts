import type { Chunk, Delta } from './delta';

/** Gathers a stream's chunks into an OpenAI chat completion. */
export class Reply {
  id?: string;
  /** The characters received. */
  length = 0;
  /** The stream said `[DONE]`. */
  done = false;
  private model?: string;
  private tokens?: number;
  private error?: string;
  private readonly generations = new Map<number, Generation>();

  get isOver(): boolean {
    const all = [...this.generations.values()];
    const isFinished = all.length > 0 && all.every(({ finish }) => finish);
    return this.done || this.error !== undefined || isFinished;
  }

  get isCounted(): boolean {
    return this.tokens !== undefined;
  }

  /** Whether this chunk has text for a generation that has ended, and so is another reply's. */
  rejects({ deltas }: Chunk): boolean {
    return deltas.some(
      (delta) =>
        lengthOf(delta) > 0 &&
        (this.error !== undefined || this.generations.get(delta.choice ?? 0)?.finish),
    );
  }

  add(chunk: Chunk): void {
    this.id ??= chunk.id;
    this.model ??= chunk.model;
    this.error ??= chunk.error;
    this.tokens = chunk.tokens ?? this.tokens;
    for (const delta of chunk.deltas) {
      const index = delta.choice ?? 0;
      const generation = this.generations.get(index) ?? new Generation();
      this.generations.set(index, generation);
      generation.add(delta);
      this.length += lengthOf(delta);
    }
  }

  completion(): Record<string, unknown> {
    const ordered = [...this.generations].sort(([a], [b]) => a - b).map(([, one]) => one);
    const generations = ordered.length > 0 ? ordered : [new Generation()];
    return {
      id: this.id,
      model: this.model,
      choices: generations.map((generation) => generation.choice(this.done)),
      usage: this.tokens === undefined ? undefined : { completion_tokens: this.tokens },
      error: this.error === undefined ? undefined : { message: this.error },
      reasoning_withheld: generations.every(({ isWithheld }) => isWithheld) || undefined,
    };
  }
}

function lengthOf({ reasoning = '', summary = '', content = '', calls = [] }: Delta): number {
  const inCalls = calls.reduce((sum, call) => sum + call.arguments.length, 0);
  return reasoning.length + summary.length + content.length + inCalls;
}

class Generation {
  finish?: string;
  private readonly reasoning = new Blocks();
  private readonly summary = new Blocks();
  private content = '';
  private readonly calls: { name?: string; arguments: string }[] = [];
  private thought = false;

  get isWithheld(): boolean {
    return this.thought && !this.thinking.trim();
  }

  private get thinking(): string {
    return this.reasoning.text || this.summary.text;
  }

  add({ reasoning, summary, content = '', block, calls = [], thought, finish }: Delta): void {
    this.reasoning.add(reasoning, block);
    this.summary.add(summary, block);
    this.content += content;
    this.thought ||= Boolean(thought);
    this.finish ??= finish;
    for (const call of calls) {
      const open = call.name ? undefined : this.calls.at(-1);
      if (open) open.arguments += call.arguments;
      else this.calls.push({ ...call });
    }
  }

  choice(done: boolean): Record<string, unknown> {
    const { thinking, content, calls } = this;
    // Thinking between markers is in the content, so content alone does not show that it ended.
    const leftThinking =
      Boolean(content || calls.length) && (done || Boolean(thinking) || this.thought);
    return {
      message: {
        reasoning_content: thinking || undefined,
        content,
        tool_calls:
          calls.length > 0
            ? calls.map((call) => ({ type: 'function', function: call }))
            : undefined,
      },
      finish_reason: this.finish ?? (leftThinking ? null : 'length'),
    };
  }
}

class Blocks {
  text = '';
  private block?: string;

  add(text: string | undefined, block: string | undefined): void {
    if (!text) return;
    this.text += this.text && block !== this.block ? `\n\n${text}` : text;
    this.block = block;
  }
}
