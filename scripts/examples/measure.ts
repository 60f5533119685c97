import { win32 } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import * as z from 'zod';
import { firstBalancedBraces } from '../../src/answers/braces';
import { messageOf } from '../project';

const CUE = '\n**Final Answer**\n\nThe final answer is \\boxed';
const MAX_TOKENS = 30;

/** Stands in for PUMA's instruction, whose `\boxed{}` makes a small model answer `{}`. */
const EXAMPLE_TURN = [
  {
    role: 'user',
    content: 'Question: Ann has 3 pens and buys 4 more. How many pens does she have?',
  },
  {
    role: 'assistant',
    content:
      '<think>\nAnn has 3 + 4 = 7 pens.\n\nSo the answer is 7.\n\nWait, let me check: 3 + 4 = 7.\n\n' +
      `Yes, the answer is 7.\n\nSo the answer is 7. ${CUE}{7}.\n</think>\nShe has 7 pens.`,
  },
];

const measurementSchema = z.object({
  model: z.string(),
  server: z.string(),
  build: z.string(),
  temperature: z.number(),
  max_tokens: z.number(),
  /** Each probe continued this, then the steps so far, a space and its cue. */
  prompt: z.string(),
});
type Measurement = z.infer<typeof measurementSchema>;

/** What the server gave. Answers and confidences are worked out from it on every run. */
export const measuredSchema = z.object({
  measurement: measurementSchema,
  probes: z.array(
    z.object({
      step: z.int(),
      tokens: z.array(z.string()),
      logprobs: z.array(z.number()),
      cue: z.string(),
      model: z.string(),
    }),
  ),
});
export type Measured = z.infer<typeof measuredSchema>;

const propsSchema = z.object({ model_path: z.string(), build_info: z.string() });
const templateSchema = z.object({ prompt: z.string() });
const eventSchema = z.object({
  content: z.string(),
  completion_probabilities: z.array(z.object({ logprob: z.number() })).optional(),
});

/** Asks a llama.cpp server for its trial answer at the end of every step. */
export async function measure(server: URL, question: string, steps: string[]): Promise<Measured> {
  const props = propsSchema.parse(await (await request(server, 'props')).json());
  const messages = [...EXAMPLE_TURN, { role: 'user', content: `Question: ${question}` }];
  const rendered = await request(server, 'apply-template', { messages });
  const measurement: Measurement = {
    // The Windows rules split at either slash, so they suit a server on any system.
    model: win32.basename(props.model_path, '.gguf'),
    server: 'llama.cpp',
    build: props.build_info,
    temperature: 0,
    max_tokens: MAX_TOKENS,
    prompt: `${templateSchema.parse(await rendered.json()).prompt}<think>\n`,
  };

  const probes: Measured['probes'] = [];
  for (let step = 1; step <= steps.length; step++) {
    const answer = await probe(server, measurement, steps.slice(0, step));
    probes.push({ step, ...answer, cue: CUE, model: measurement.model });
  }
  return { measurement, probes };
}

async function probe(server: URL, measurement: Measurement, steps: string[]) {
  const { body } = await request(server, 'completion', {
    prompt: `${measurement.prompt}${steps.join('\n\n')} ${CUE}`,
    temperature: measurement.temperature,
    n_predict: measurement.max_tokens,
    n_probs: 1,
    stream: true,
    // One slot keeps the steps so far in its cache.
    id_slot: 0,
  });
  const input = Readable.from(body ?? []);
  const tokens: string[] = [];
  const logprobs: number[] = [];
  for await (const line of createInterface({ input })) {
    if (!line.startsWith('data: ')) continue;
    const event = eventSchema.safeParse(JSON.parse(line.slice('data: '.length)));
    if (!event.success) throw new Error(`The probe at step ${steps.length} failed: ${line}`);
    const [chosen] = event.data.completion_probabilities ?? [];
    if (!chosen) continue;
    tokens.push(event.data.content);
    logprobs.push(chosen.logprob);
    if (firstBalancedBraces(tokens.join(''))) break;
  }
  input.destroy();
  if (tokens.length === 0) throw new Error('The server returned no log-probabilities.');
  return { tokens, logprobs };
}

async function request(server: URL, path: string, body?: object): Promise<Response> {
  const url = new URL(path, server);
  const response = await fetch(url, body && { method: 'POST', body: JSON.stringify(body) }).catch(
    (error: Error) => {
      throw new Error(`Cannot reach ${url.href}: ${messageOf(error.cause ?? error)}`);
    },
  );
  if (!response.ok) {
    throw new Error(`${url.href} answered ${response.status}: ${await response.text()}`);
  }
  return response;
}
