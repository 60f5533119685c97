import { readContent } from '../record/content';
import { providerReply } from './provider-reply';

export const gemini = providerReply('Gemini reply', (reply) => {
  const list = reply.get('candidates');
  if (!list.get(0, 'content').has('parts') && !list.get(0).has('finishReason')) return null;
  return list.items.map((candidate) => ({
    content: readContent(candidate.get('content', 'parts')),
    finish: candidate.first('finishReason', 'finish_reason'),
    within: [list, candidate],
  }));
});
