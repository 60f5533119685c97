// Every offset and length in ThinkScope counts Unicode code points.

/** `truncated`: the thinking never ended. `withheld`: the provider hid it. */
export type Status = 'complete' | 'truncated' | 'withheld';

/** A trial answer that a model gave when its thinking was cut short. */
export interface Probe {
  answer: string;
  /** Null without log-probabilities. */
  confidence: number | null;
  /** Where the thinking was cut, in `reasoning`. A probe without one is kept but not replayed. */
  offset?: number;
  /** Set when the probe was taken at the end of this step, as PUMA takes them. */
  step?: number;
  /** How many tokens the model had written by the cut. */
  token_position?: number;
  tokens?: string[];
  logprobs?: number[];
  /** The text that asked for the answer; DEER's when absent. */
  cue?: string;
  /** The model that answered, when the record names one. */
  model?: string;
}

/** One model's thinking on one question, whatever format it came in. */
export interface Trace {
  id: string;
  model: string | null;
  question: string;
  context?: string;
  /** Images that came with the question: `data:` addresses, or links that are never fetched. */
  images?: string[];
  gold: string | null;
  /** The thinking, without its markers. */
  reasoning: string;
  reply: string;
  status: Status;
  /** Steps that the record brought, used as they are. */
  givenSteps?: string[];
  probes: Probe[];
  /** The recorded number of tokens in the thinking and the reply. */
  recordedTokens?: number;
  /** The record's other fields. No policy reads them. */
  fields: Record<string, unknown>;
}

export type StepKind = 'setup' | 'calculate' | 'doubt' | 'verify' | 'conclude' | 'general';

export interface Step {
  text: string;
  kind: StepKind;
  /** The step's span in `reasoning`. */
  start: number;
  end: number;
  /** How much of `reasoning` had arrived when the step was known to be over. */
  closed_at: number;
}
