import { alpaca } from './alpaca';
import { annotated } from './annotated';
import { bareText } from './bare-text';
import { bedrock } from './bedrock';
import { chosenList } from './chosen-list';
import { dualformer } from './dualformer';
import { flatRecord } from './flat-record';
import { gemini } from './gemini';
import { inspect } from './inspect';
import { lmEval } from './lm-eval';
import { messages } from './messages';
import { nestedRecords } from './nested-records';
import { ollama } from './ollama';
import { openAiChat } from './openai-chat';
import { openAiResponses } from './openai-responses';
import { parallelArrays } from './parallel-arrays';
import { renderedChat } from './rendered-chat';
import type { Shape } from './shape';
import { singleMessage } from './single-message';

/** The first that recognises a record reads it. */
export const SHAPES: readonly Shape[] = [
  annotated,
  dualformer,
  inspect,
  lmEval,
  parallelArrays,
  chosenList,
  openAiChat,
  openAiResponses,
  gemini,
  bedrock,
  ollama,
  singleMessage,
  messages,
  renderedChat,
  bareText,
  alpaca,
  flatRecord,
  nestedRecords,
];
