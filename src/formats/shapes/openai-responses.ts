import { isBlockList, readContent } from '../record/content';
import { providerReply } from './provider-reply';

export const openAiResponses = providerReply('OpenAI response', (reply) => {
  const output = reply.get('output');
  if (!isBlockList(output)) return null;
  return [{ content: readContent(output), finish: reply.get('incomplete_details', 'reason') }];
});
