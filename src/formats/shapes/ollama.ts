import { readMessage } from '../record/content';
import { providerReply } from './provider-reply';

/** From `/api/chat` or `/api/generate`. */
export const ollama = providerReply('Ollama reply', (reply) => {
  if (!reply.has('done') && !reply.has('eval_count')) return null;
  const message = reply.get('message');
  const response = reply.get('response');
  if (!message.isObject && typeof response.value !== 'string') return null;
  const content = readMessage(message.isObject ? message : reply);
  if (response.text)
    content.text ??= { value: response.text, path: response.path, sources: [response] };
  return [{ content, finish: reply.get('done_reason') }];
});
