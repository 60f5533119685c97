import { splitThinking, unmarkedThinking } from '../../trace/thinking';
import type { Shape } from './shape';

/** A model's text on its own. Whatever stands before the thinking is taken for the question. */
export const bareText: Shape = {
  name: 'text',
  read(record, id) {
    if (typeof record !== 'string') return null;
    if (!record.trim()) throw new Error('it holds no text');
    const { preamble, reasoning, reply, status } =
      splitThinking(record) ?? unmarkedThinking(record);
    const question = preamble.replace(/^(?:question|problem|q|user):\s*/i, '');
    return {
      trace: {
        id,
        model: null,
        question,
        gold: null,
        reasoning,
        reply,
        status,
        probes: [],
        fields: {},
      },
    };
  },
};
