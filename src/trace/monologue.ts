/** Only the start is read: a model that thinks aloud does so from its first lines. */
const REACH = 6000;

const OPENING =
  /^\s*(?:(?:okay|ok|alright|all right|hmm+|so|well|right)[,.] (?:so|let|i|we|the (?:user|question|problem))\b|let me (?:think|see|try|figure|work)|let's see|we need to|i need to|the user (?:is ask|ask|want)|嗯|好的?，(?:我|现在|用户|让我)|首先，(?:我|用户))/i;

/** Each is one kind of talking to oneself. A reply to someone else seldom has several. */
const SELF_TALK = [
  /\b(?:but wait|wait[,.—]|hold on)|等等[，,]|等一下/i,
  /\bhmm+\b|嗯/i,
  /\blet(?: me|'s) (?:think|see|check|double-check|verify|try|recall|re-?\w{4,}|make sure|figure)|让我(?:想|再|检查|先)/i,
  /\bI (?:need to|should|have to|remember|recall)\b|我(?:需要|应该|得|记得)/i,
  /\b(?:maybe|perhaps) (?:I|we)\b|\balternatively,|或许我|也许我/i,
  /\b(?:I think (?:that's|I)|I'm not sure|I made a mistake|(?:that|this) (?:seems|can't be|doesn't seem) (?:right|correct)|is that right)|不对[，。]/i,
  /\bthe user (?:is asking|asks|asked|wants|said)\b|用户(?:问|想|要求)/i,
];

/** Whether text with no markers is a model thinking aloud, as QwQ does, and not a reply. */
export function isMonologue(text: string): boolean {
  const start = text.slice(0, REACH);
  const kinds = SELF_TALK.filter((pattern) => pattern.test(start)).length;
  return kinds >= (OPENING.test(start) ? 2 : 3);
}
