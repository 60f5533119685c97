import { excerpt } from '../trace/code-points';

/** Rounded down, so that a value never reads as meeting a threshold that it missed. */
export function formatConfidence(confidence: number): string {
  const digits = confidence >= 0.999 ? 4 : 3;
  return (Math.floor(confidence * 10 ** digits + 1e-9) / 10 ** digits).toFixed(digits);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

const TEX_SIGNS: Record<string, string> = {
  sqrt: '√',
  pi: 'π',
  infty: '∞',
  circ: '°',
  cdot: '·',
  times: '×',
  pm: '±',
  cup: '∪',
  le: '≤',
  ge: '≥',
  left: '',
  right: '',
};

/** An answer for places where KaTeX cannot go, such as a canvas: `\frac{\pi}{2}` is `π/2`. */
export function plainAnswer(tex: string, limit = 18): string {
  const grouped = (term: string) => (/[-+ ]/.test(term.slice(1)) ? `(${term})` : term);
  const plain = excerpt(tex, 200)
    .replace(/\\sqrt\{([^{}]*)\}/g, (_, term: string) => `√${grouped(term)}`)
    .replace(
      /\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g,
      (_, top: string, bottom: string) => `${grouped(top)}/${grouped(bottom)}`,
    )
    .replace(/\\(?:text|textbf|mathrm)\{([^{}]*)\}/g, '$1')
    .replace(/\\([a-z]+)/g, (command, name: string) =>
      Object.hasOwn(TEX_SIGNS, name) ? (TEX_SIGNS[name] ?? command) : command,
    )
    .replace(/\^°|\^\{°\}/g, '°')
    .replace(/\\[,;! ]/g, ' ')
    .replace(/\\([%${}])/g, '$1');
  return excerpt(plain, limit) || '(empty)';
}
