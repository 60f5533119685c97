import { speakerOf } from '../../trace/chat-template';
import { isBlockList, readMessage } from '../record/content';
import { roleOf } from '../record/turns';
import { providerReply } from './provider-reply';

/** Anthropic's reply, or any one message. */
export const singleMessage = providerReply('message', (reply) => {
  const speaker = speakerOf(roleOf(reply).text ?? '');
  const hasBody = ['content', 'parts', 'value'].some((key) => reply.has(key));
  if (!(speaker && hasBody) && !isBlockList(reply.get('content'))) return null;
  if (speaker && speaker !== 'assistant') {
    throw new Error(
      `it is one message, from the ${speaker}; put a chat's messages in one record, under "messages"`,
    );
  }
  return [{ content: readMessage(reply), finish: reply.first('stop_reason', 'finish_reason') }];
});
