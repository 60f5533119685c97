import { LRUCache } from 'lru-cache';
import type { Field } from './field';
import type { Role } from '../roles';

/** The usual names of each part of a trace, best first. Case and punctuation do not matter. */
const NAMES = {
  id: 'id trace_id uid uuid unique_id custom_id sample_id question_id problem_id prompt_id task_id instance_id qid doc_id record_id key idx index',
  model: 'model model_name model_id llm generator model_version 模型',
  question: 'question problem instruction prompt query input task messages contents 问题 题目',
  options: 'options choices 选项',
  context: 'context passage input',
  reasoning:
    'reasoning reasoning_content reasoning_text reasoning_trace thinking thinking_content message_thinking think thought thoughts chain_of_thought cot trace rationale reasonings reasoning_traces traces rationales 思考 思考过程 推理过程',
  response:
    'response raw_response model_response output model_output completion generation generated_text reply message_content content text responses outputs completions generations 回答 回复',
  gold: 'gold gold_answer ground_truth ground_truth_answer gtruth_answer gt_answer gt expected_answer expected correct_answer true_answer reference_answer answer_key 标准答案 answer target label reference final_answer reference_solution ground_truth_solution solution 答案',
  steps: 'steps reasoning_steps',
  probes: 'probes',
  tokens:
    'response_tokens completion_tokens output_tokens tokens_completion generated_tokens num_output_tokens num_generated_tokens eval_count tokens',
  finish_reason: 'finish_reason stop_reason done_reason finish_reasons',
  images:
    'images image image_url image_urls image_path image_paths image_file image_base64 img decoded_image image_1 image_2 image_3 image_4 image_5 image_6 image_7',
  error: 'error',
  // The rest are no roles, but help to tell what the other fields are.
  /** Objects that hold more about the question or the run. */
  details: 'reward_model doc metadata meta extra_info info usage sample example data',
  /** The answer that a grader took from the model's text. */
  prediction: 'prediction pred predicted predicted_answer extracted_answer model_answer',
  verdict: 'correct is_correct',
  /** Fields in which a saved request or reply is wrapped. */
  envelope:
    'response raw_response api_response model_response raw body result output model_output completion reply message',
} satisfies Record<Role, string> & Record<string, string>;

export type Named = keyof typeof NAMES;

const RANKED = Object.entries(NAMES).map(
  ([role, names]) => [role as Named, names.split(' ').map(comparable)] as const,
);
const keysByRole = new LRUCache<string, Map<Named, string[]>>({ max: 256 });

/** Looks up the fields of `record` that have one of a role's usual names, best first. */
export function usualFields(record: Field): (role: Named) => Field[] {
  const keys = record.isObject ? record.keys : [];
  const signature = keys.join('\n');
  const ranked = keysByRole.get(signature) ?? rankKeys(keys);
  keysByRole.set(signature, ranked);
  return (role) => ranked.get(role)?.map((key) => record.get(key)) ?? [];
}

function rankKeys(keys: string[]): Map<Named, string[]> {
  const spelt = new Map(keys.toReversed().map((key) => [comparable(key), key]));
  return new Map(
    RANKED.map(([role, names]) => [role, names.flatMap((name) => spelt.get(name) ?? [])]),
  );
}

export function comparable(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}
