import type { Edit } from '../../src/annotations/annotations';
import type { Verdict } from '../../src/answers/equality';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';

/** In the order of the key help. A capital is a letter with Shift. */
export const ACTIONS = {
  new: { key: 'n', title: 'Label the step new, and go on' },
  check: { key: 'c', title: 'Label it a check, and go on' },
  repeat: { key: 'r', title: 'Label it a repeat, and go on' },
  unlabel: { key: 'u', title: 'Clear its label' },
  cut: { key: 'x', title: 'Cut after this step, or remove that cut' },
  uncut: { key: 'X', title: 'Remove your cut' },
  link: { key: 'l', title: 'Copy a link to this step' },
  accepted: { key: 'a', title: 'Accept the trace' },
  rejected: { key: 'd', title: 'Reject the trace' },
  verdict: { key: 'v', title: 'Correct its verdict' },
  note: { key: 't', title: 'Type a note' },
  nextStep: { key: 'j', title: 'Next step' },
  previousStep: { key: 'k', title: 'Previous step' },
  nextTrace: { key: 'J', title: 'Next trace' },
  previousTrace: { key: 'K', title: 'Previous trace' },
  help: { key: '?', title: 'Show or hide the keys' },
};

export type Action = keyof typeof ACTIONS;

export const ACTION_NAMES = Object.keys(ACTIONS) as Action[];

export function keyName(action: Action): string {
  const { key } = ACTIONS[action];
  return /[A-Z]/.test(key) ? `Shift+${key}` : key.toUpperCase();
}

type Keystroke = Pick<
  KeyboardEvent,
  'key' | 'code' | 'shiftKey' | 'ctrlKey' | 'metaKey' | 'altKey'
>;

export function actionOf({
  key,
  code,
  shiftKey,
  ctrlKey,
  metaKey,
  altKey,
}: Keystroke): Action | undefined {
  if (ctrlKey || metaKey || altKey) return undefined;
  // On a keyboard for another script, a letter is known by its place.
  const letter = /^[^ -~]$/u.test(key) ? code.replace(/^Key/, '') : key;
  const typed = shiftKey ? letter.toUpperCase() : letter.toLowerCase();
  return ACTION_NAMES.find((action) => ACTIONS[action].key === typed);
}

export function gradedVerdict({ verdict, annotations }: AnnotatedTrace): Verdict {
  return annotations?.graded_verdict ?? verdict;
}

/** The verdicts that would correct the graded one. */
export function corrections(trace: AnnotatedTrace): Verdict[] {
  return (['right', 'wrong', 'unknown'] as const).filter((other) => other !== gradedVerdict(trace));
}

/** What an action changes with the cursor on step `number`; null where it changes nothing. */
export function editOf(action: Action, trace: AnnotatedTrace, number: number): Edit | null {
  const step = trace.steps[number - 1];
  const { cut, decision, verdict } = trace.annotations ?? {};
  if (action === 'accepted' || action === 'rejected') {
    return { kind: 'decision', value: decision === action ? null : action };
  }
  if (action === 'verdict') {
    const cycle = corrections(trace);
    return { kind: 'verdict', value: cycle[verdict ? cycle.indexOf(verdict) + 1 : 0] ?? null };
  }
  if (!step) return null;
  if (action === 'cut') return { kind: 'cut', value: cut === step.end ? null : step.end };
  if (action === 'uncut') return cut === undefined ? null : { kind: 'cut', value: null };

  const value = isLabel(action) ? action : null;
  if ((!value && action !== 'unlabel') || value === (step.label ?? null)) return null;
  return { kind: 'label', start: step.start, end: step.end, value };
}

export const LABELS = ['new', 'check', 'repeat'] as const;

export function isLabel(action: Action): action is (typeof LABELS)[number] {
  return LABELS.some((label) => label === action);
}
