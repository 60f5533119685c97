import { readMessage } from '../record/content';
import { providerReply } from './provider-reply';

/** Chat and text completions, also from Mistral, DeepSeek, vLLM and other compatible servers. */
export const openAiChat = providerReply('OpenAI chat completion', (reply) => {
  const list = reply.get('choices');
  const first = list.get(0);
  if (
    !first.first('message', 'delta').isObject &&
    !(first.has('text') && first.has('finish_reason'))
  )
    return null;
  return list.items.map((choice) => {
    const message = choice.first('message', 'delta');
    return {
      content: readMessage(message.isObject ? message : choice),
      finish: choice.first('finish_reason', 'stop_reason'),
      within: [list, choice],
    };
  });
});
