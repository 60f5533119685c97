import { Field } from '../record/field';
import { goldIn } from '../record/gold';
import { isObject } from '../record/paths';
import { turnsOfMessages } from '../record/turns';
import { readUsage } from '../record/usage';
import { draftsOfChat } from './chat-drafts';
import type { Shape } from './shape';

const ATTACHMENT = 'attachment://';

/** A sample of an Inspect log, or a whole log. */
export const inspect: Shape = {
  name: 'Inspect sample',
  read(view) {
    const { record } = view;
    if (record.get('eval').isObject && record.get('samples').isList) {
      return record.get('samples').items.map((sample, index) => ({
        view: view.wrappedRecord(sample, String(index + 1)),
        place: `samples[${index}]`,
      }));
    }
    if (!record.has('epoch') || !record.has('target') || !record.get('messages').isList)
      return null;

    const attachments = record.get('attachments');
    const saved = record.get('messages');
    const list =
      attachments.keys.length > 0 && JSON.stringify(saved.value).includes(ATTACHMENT)
        ? new Field(withAttachments(saved.value, attachments), saved.path)
        : saved;
    const output = record.get('output');
    const error = record.get('error').filled ? record.get('error') : undefined;
    const epoch = record.get('epoch').number ?? 1;
    const drafts = draftsOfChat(view, turnsOfMessages(list), list);
    if (drafts.length === 0) return [{ parts: { error } }];

    return drafts.map((draft, index) => {
      const { turn, parts, suffix, earlier } = draft;
      const model = [turn.messages[0]?.get('model'), output.get('model')].find(
        (field) => field?.text,
      );
      const usage = earlier ? undefined : readUsage(output);
      return {
        ...draft,
        parts: {
          ...parts,
          model,
          // A solver may ask again; each of its turns that is no tool call answers the sample.
          gold: turn.callsTools ? Field.ABSENT : goldIn(record.get('target')),
          tokens: usage?.generated,
          finish_reason: earlier ? undefined : output.get('choices', 0, 'stop_reason'),
          error: index === drafts.length - 1 ? error : Field.ABSENT,
        },
        withheld: draft.withheld || Boolean(usage?.thought),
        suffix: [epoch > 1 ? `epoch-${epoch}` : '', suffix].filter(Boolean).join('/'),
      };
    });
  },
};

/** Inspect stores long texts and images once, and refers to them. */
function withAttachments(value: unknown, attachments: Field): unknown {
  if (typeof value === 'string' && value.startsWith(ATTACHMENT)) {
    return attachments.get(value.slice(ATTACHMENT.length)).value ?? value;
  }
  if (Array.isArray(value)) return value.map((item) => withAttachments(item, attachments));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withAttachments(item, attachments)]),
  );
}
