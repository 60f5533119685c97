import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readSource } from '../../../src/formats/read';
import { dataFolder, describeWithData } from './shared-data';

async function read(file) {
  const found = { traces: [], problems: [] };
  for await (const entry of readSource({ path: join(dataFolder, file) })) {
    if ('problem' in entry) found.problems.push(entry.problem.message);
    else found.traces.push(entry.trace);
  }
  return found;
}

const TOKENS = /<\/?think>|<\|(?:start|end|message|channel|im_start)\|>|<｜/;

describeWithData('files as their authors saved them', () => {
  // The file, its traces, how many of them are not complete, and what every one of them has.
  it.each([
    ['formats/chat-templates/R1-32B.json', 100, 0, 'question'],
    ['formats/chat-templates/gpt-oss-20b.json', 100, 14, 'question'],
    ['formats/distillation/sample_ollama_outputs.json', 5, 0, 'question gold reply'],
    ['formats/eval-logs/lm-eval-samples.jsonl', 10, 0, 'question gold'],
    ['formats/gaokao/gemma-4.json', 14, 0, 'question gold model reply recordedTokens'],
    ['formats/llama-factory/reason_tool_use_demo_50.jsonl', 112, 0, 'question reply'],
    ['formats/mip-overthinking/qwq.json', 52, 0, 'gold reply'],
    ['formats/mip-overthinking/r1.json', 52, 0, 'question gold reply'],
    ['formats/provider-replies/alibaba-reasoning.json', 1, 0, 'model reply recordedTokens'],
    ['formats/provider-replies/amazon-bedrock-reasoning.json', 1, 0, 'reply recordedTokens'],
    ['formats/provider-replies/anthropic-claude-opus-5-reasoning-high.1.json', 1, 0, 'model reply'],
    ['formats/provider-replies/deepseek-reasoning.json', 1, 0, 'model reply recordedTokens'],
    ['formats/provider-replies/groq-reasoning.json', 1, 0, 'model reply recordedTokens'],
    ['formats/provider-replies/mistral-reasoning.json', 1, 0, 'model reply recordedTokens'],
    ['formats/responses-api/bigcodebench.jsonl', 5, 0, 'question model reply recordedTokens'],
    ['formats/responses-api/competitive_coding_challenges.jsonl', 5, 0, 'question reply'],
    ['formats/responses-api/spider2_lite.jsonl', 5, 0, 'question model reply recordedTokens'],
    ['formats/token-economy/output_queries_aime2023.json', 195, 1, 'question model recordedTokens'],
    ['formats/token-economy/output_queries_nemotron.json', 95, 1, 'question model recordedTokens'],
    ['formats/inspect/no-reasoning.eval', 10, 0, 'question gold model reply'],
    ['formats/provider-replies/alibaba-reasoning.chunks.txt', 1, 0, 'model reply recordedTokens'],
    ['formats/provider-replies/amazon-bedrock-reasoning.chunks.txt', 1, 0, 'reply recordedTokens'],
    ['formats/provider-replies/deepseek-reasoning.chunks.txt', 1, 0, 'model reply recordedTokens'],
    ['formats/provider-replies/groq-reasoning.chunks.txt', 1, 0, 'model reply recordedTokens'],
    ['formats/provider-replies/mistral-reasoning.chunks.txt', 1, 0, 'model reply recordedTokens'],
    ['dualformer/trace_sokoban.json', 1, 0, 'reply givenSteps'],
    ['dais/medqa-usmle-gpt3-rationales.jsonl', 495, 0, 'question gold'],
    ['dualformer/maze-token-traces.jsonl', 6, 0, 'question reply givenSteps'],
    ['labels/prmbench-redundancy.jsonl.gz', 357, 0, 'question givenSteps'],
    ['labels/redundancy.jsonl.gz', 227, 0, 'question givenSteps'],
    ['labels/thought-anchors.jsonl.gz', 40, 0, 'question gold reply'],
  ])('%s', async (file, count, incomplete, parts) => {
    const { traces, problems } = await read(file);
    expect(problems).toEqual([]);
    expect(traces).toHaveLength(count);
    expect(traces.filter(({ status }) => status !== 'complete')).toHaveLength(incomplete);
    for (const trace of traces) {
      for (const part of parts.split(' ')) expect(trace[part], `${trace.id} ${part}`).toBeTruthy();
      expect(trace.reasoning === '', trace.id).toBe(trace.status === 'withheld');
      expect(trace.question + trace.reasoning + trace.reply, trace.id).not.toMatch(TOKENS);
    }
  });

  it.each([
    'formats/eval-logs/data_arc_qwen.json',
    'dais/privaci-aiact.jsonl',
    'dais/privaci-gdpr.jsonl',
  ])('%s says that it has no reasoning', async (file) => {
    const { traces, problems } = await read(file);
    expect(traces).toEqual([]);
    expect(new Set(problems.map((message) => /no reasoning found/.test(message)))).toEqual(
      new Set([true]),
    );
  });
});
