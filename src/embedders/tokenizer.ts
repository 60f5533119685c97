import { Tokenizer } from '@huggingface/tokenizers';
import * as z from 'zod';
import { messageOf } from '../formats/problem';
import { readModelFile, type ModelPart } from './model-folder';

export function tokenizerPart(model: string): ModelPart<Tokenizer> {
  return {
    name: 'tokenizer',
    async gather(fetchFile) {
      await fetchFile('tokenizer_config.json');
      if (!(await fetchFile('tokenizer.json'))) {
        throw new Error(`${model} was not found, or has no tokenizer.json.`);
      }
    },
    open: readTokenizer,
  };
}

async function readTokenizer(folder: string): Promise<Tokenizer> {
  const definition = await readModelFile(folder, 'tokenizer.json', z.looseObject({}));
  const config = await readModelFile(folder, 'tokenizer_config.json', z.looseObject({}));
  try {
    return new Tokenizer(definition ?? {}, config ?? {});
  } catch (error) {
    const message = `Could not load the tokenizer in ${folder}: ${messageOf(error)}`;
    throw new Error(message, { cause: error });
  }
}

export function plainTokens(tokenizer: Tokenizer, text: string): number[] {
  return tokenizer.encode(text, { add_special_tokens: false }).ids;
}

/**
 * Cuts the text and keeps the tokens that the tokenizer appends, as Python does. Transformers.js
 * would cut those off, and last-token pooling reads exactly the last of them.
 */
export function truncatingEncoder(tokenizer: Tokenizer, maxTokens: number) {
  const framed = tokenizer.encode('a').ids;
  const appended = framed.slice(framed.lastIndexOf(plainTokens(tokenizer, 'a').at(-1)!) + 1);
  return (text: string): number[] => {
    const { ids } = tokenizer.encode(text);
    return ids.length <= maxTokens
      ? ids
      : [...ids.slice(0, maxTokens - appended.length), ...appended];
  };
}
