import type { Shape } from './shape';

/** A model's text on its own. Whatever stands before the thinking is taken for the question. */
export const bareText: Shape = {
  name: 'text',
  read({ record }) {
    if (typeof record.value !== 'string') return null;
    if (!record.filled) throw new Error('it holds no text');
    return [
      {
        parts: { response: { value: record.value, path: [], sources: [record] } },
        unmarkedIsThinking: true,
      },
    ];
  },
};
