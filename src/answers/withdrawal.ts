import { isHedged, isHypothetical, leadBefore } from './sentences';

const FAULT =
  /wrong|incorrect|n[o']t (?:be )?(?:correct|right)|[错误](?<!(?:[没不无]|没有|没算|不是|不会).)|不对|不正确/g;
/** What stands between the thing that is called wrong and the fault. */
const COPULA =
  /(?: (?:is|was|must be)(?: (?:actually|clearly|definitely|indeed|simply))? ?| can? ?|(?:其实|显然|肯定)?(?:是|算|有)?)$/;
const CLAUSE_START =
  /^.*(?:, |[，：]|\b(?:so|therefore|thus|hence|but|then|think|means(?: that)?) |所以|因此|看来|说明|可见)/i;
/** "My earlier answer of", "the answer" or "刚才的答案", before a value or alone. */
const DESCRIPTION =
  /^(?:(?:my|our|the|that|this) |我的?|这个|那个)?((?:previous|earlier|initial|original|first) |(?:之前|刚才|前面|原来|先前)(?:算出|得到)?的?)? ?(?:(answer|答案)|result|value|结果)?(?: of|,)? ?/i;
const ENDS_THERE = /^(?:的|了|误的?)?(?:[.!,;:\n。！，；：]|$| (?:because|since|after all)\b)/;
const QUESTION = /^[^.!\n。！]*[?？]/;
const MAX_SENTENCE = 200;

/** A sentence that calls an answer wrong. */
export interface Withdrawal {
  /** The answer as the sentence writes it; empty in "my answer is wrong". */
  value: string;
  /** Whether it speaks of an earlier answer, which may have been replaced already. */
  isEarlier: boolean;
}

/** The sentences from `from` on that flatly call something wrong that could be an answer. */
export function withdrawals(text: string, from: number): Withdrawal[] {
  const found: Withdrawal[] = [];
  FAULT.lastIndex = from;
  for (let fault = FAULT.exec(text); fault; fault = FAULT.exec(text)) {
    const rest = text.slice(FAULT.lastIndex, FAULT.lastIndex + MAX_SENTENCE);
    if (!ENDS_THERE.test(rest) || QUESTION.test(rest)) continue;
    const lead = leadBefore(text, fault.index);
    if (isHypothetical(lead) || isHedged(lead)) continue;
    const subject = lead.replace(COPULA, '').replace(CLAUSE_START, '').trim();
    const [description = '', earlier, noun] = DESCRIPTION.exec(subject) ?? [];
    const value = subject.slice(description.length);
    if (value || noun) found.push({ value, isEarlier: earlier !== undefined });
  }
  return found;
}
