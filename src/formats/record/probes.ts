import * as z from 'zod';
import { readTrialAnswer } from '../../exit/trial-answer';
import type { Probe } from '../../trace/trace';
import type { Field } from './field';
import { isObject } from './paths';
import { parseOrExplain } from '../problem';
import { numberIn } from './saved-as-text';

const NUMBERS = ['offset', 'step', 'confidence', 'token_position'];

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
export function readProbes(field: Field, place: (offset: number) => number | undefined): Probe[] {
  const { structure = field.value } = field;
  const value = Array.isArray(structure) ? structure.map(withNumbers) : structure;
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
    const facts: Record<string, unknown> = {};
    const placed = typeof offset === 'number' ? place(offset) : undefined;
    const unplaced = placed === undefined ? offset : undefined;
    const known = {
      offset: placed,
      step,
      token_position,
      tokens,
      logprobs: complete,
      cue,
      model,
      offset_in_response: unplaced,
    };
    for (const key of Object.keys(known) as (keyof typeof known)[]) {
      if (known[key] !== null && known[key] !== undefined) facts[key] = known[key];
    }
    return Object.assign(probe, facts, rest);
  });
}

/** A probe whose numbers may have been saved as text. */
function withNumbers(probe: unknown): unknown {
  if (!isObject(probe)) return probe;
  const asNumber = (value: unknown) => numberIn(value) ?? (value === '' ? null : value);
  const texts = NUMBERS.filter((key) => typeof probe[key] === 'string');
  const { logprobs } = probe;
  const hasTextLogprobs = Array.isArray(logprobs) && typeof logprobs[0] === 'string';
  if (texts.length === 0 && !hasTextLogprobs) return probe;
  return {
    ...probe,
    ...Object.fromEntries(texts.map((key) => [key, asNumber(probe[key])])),
    ...(hasTextLogprobs ? { logprobs: logprobs.map(asNumber) } : {}),
  };
}
