import * as z from 'zod';
import { readTrialAnswer } from '../exit/trial-answer';
import type { Probe } from '../trace/trace';
import { parseOrExplain } from './problem';

const optional = <T extends z.ZodType>(schema: T) => schema.nullish();

const recordedProbes = z.array(
  z.looseObject({
    offset: optional(z.int().min(0)),
    step: optional(z.int().min(1)),
    answer: optional(z.union([z.string(), z.number()])),
    confidence: optional(z.number().min(0).max(1)),
    token_position: optional(z.int().min(0)),
    tokens: optional(z.array(z.string())),
    // Servers round a certain token's log-probability to a hair above zero.
    logprobs: optional(z.array(z.number().max(1e-4).nullable())),
    cue: optional(z.string()),
    model: optional(z.string()),
  }),
);

/** Reads a record's probes. `place` maps a recorded offset to one in the reasoning. */
export function readProbes(value: unknown, place: (offset: number) => number | undefined): Probe[] {
  return parseOrExplain(recordedProbes, value, 'probes').map((recorded, index) => {
    const {
      offset,
      step,
      answer,
      confidence,
      token_position,
      tokens,
      logprobs,
      cue,
      model,
      ...rest
    } = recorded;
    if (tokens && logprobs && tokens.length !== logprobs.length) {
      throw new Error(
        `probes[${index}] has ${tokens.length} tokens but ${logprobs.length} logprobs`,
      );
    }
    const complete = logprobs?.every((logprob) => logprob !== null) ? logprobs : undefined;
    const read = tokens ? readTrialAnswer(tokens, complete, cue ?? undefined) : null;
    const text = answer ?? read?.answer;
    if (text === undefined) throw new Error(`probes[${index}] has neither an answer nor tokens`);

    const probe: Probe = {
      answer: String(text),
      confidence: confidence ?? read?.confidence ?? null,
    };
    const placed = typeof offset === 'number' ? place(offset) : undefined;
    const unplaced = placed === undefined ? offset : undefined;
    const known = { offset: placed, step, token_position, tokens, logprobs: complete, cue, model };
    for (const [key, field] of Object.entries({ ...known, offset_in_response: unplaced })) {
      if (field !== null && field !== undefined) Object.assign(probe, { [key]: field });
    }
    return Object.assign(probe, rest);
  });
}
