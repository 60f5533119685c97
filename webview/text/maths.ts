import katex from 'katex';

export const LONGEST_FORMULA = 3000;
/** A few macros can expand to far more than their source. */
const DEFINES_MACROS = /\\(?:[egx]?def|let|futurelet|(?:re)?newcommand|providecommand)(?![a-z])/;
/** KaTeX builds as many columns as it is told to. */
const MANY_COLUMNS = /\\begin\s*\{align(?:ed)?at\*?\}(?! ?\{\d\d?\})/;

/** KaTeX's markup for a formula; null when it is too large, invalid or reaches beyond maths. */
export function typeset(tex: string, displayMode: boolean): string | null {
  if (tex.length > LONGEST_FORMULA || DEFINES_MACROS.test(tex) || MANY_COLUMNS.test(tex))
    return null;
  let wantsTrust = false;
  try {
    const html = katex.renderToString(tex, {
      displayMode,
      strict: 'ignore',
      maxSize: 10,
      trust() {
        wantsTrust = true;
        return false;
      },
    });
    return wantsTrust ? null : html;
  } catch {
    return null;
  }
}
