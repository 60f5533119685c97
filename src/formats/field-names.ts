/** The usual names of each part of a trace, best first. Case and punctuation do not matter. */
const NAMES = {
  id: 'id trace_id uid uuid unique_id sample_id question_id problem_id prompt_id task_id idx index',
  model: 'model model_name model_id llm',
  question: 'question problem instruction prompt query input task',
  context: 'context passage input',
  reasoning:
    'reasoning reasoning_content reasoning_text reasoning_trace thinking thinking_content message_thinking think thought thoughts chain_of_thought cot trace rationale',
  response:
    'response raw_response model_response output model_output completion generation generated_text reply message_content content text',
  gold: 'gold gold_answer ground_truth ground_truth_answer gtruth_answer gt_answer gt expected_answer expected correct_answer reference_answer answer target label reference',
  steps: 'steps reasoning_steps',
  probes: 'probes',
  tokens: 'response_tokens completion_tokens output_tokens',
  finishReason: 'finish_reason stop_reason done_reason',
};

export type Role = keyof typeof NAMES;

/** Which key of a record plays each role. */
export type Mapping = Partial<Record<Role, string>>;

const CANDIDATES = Object.entries(NAMES).map(
  ([role, names]) => [role as Role, names.split(' ').map(comparable)] as const,
);

/** Gives each role the first of its names whose value `fits`. No key plays two roles. */
export function mapFields(
  record: Record<string, unknown>,
  fits: (role: Role, value: unknown) => boolean,
): Mapping {
  const unused = new Map(Object.keys(record).map((key) => [comparable(key), key]));
  const mapping: Mapping = {};
  for (const [role, names] of CANDIDATES) {
    for (const name of names) {
      const key = unused.get(name);
      if (key === undefined || !fits(role, record[key])) continue;
      mapping[role] = key;
      unused.delete(name);
      break;
    }
  }
  return mapping;
}

function comparable(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
