import { readMessage } from '../record/content';
import { providerReply } from './provider-reply';

export const bedrock = providerReply('Bedrock reply', (reply) => {
  const message = reply.get('output', 'message');
  if (!message.get('content').isList) return null;
  return [{ content: readMessage(message), finish: reply.get('stopReason') }];
});
