/** Notifications turn `[text](command:…)` into a link, which a file's name or a trace could spell. */
export function inert(text: string): string {
  return text.replaceAll('](', '] (');
}
