import { excerpt } from '../trace/code-points';

/** Rounded down, so that a value never reads as meeting a threshold that it missed. */
export function formatConfidence(confidence: number): string {
  const digits = confidence >= 0.999 ? 4 : 3;
  return (Math.floor(confidence * 10 ** digits + 1e-9) / 10 ** digits).toFixed(digits);
}

const TEX_SIGNS = new Map(
  Object.entries({
    alpha: 'α',
    beta: 'β',
    theta: 'θ',
    pi: 'π',
    sqrt: '√',
    infty: '∞',
    circ: '°',
    cdot: '·',
    times: '×',
    pm: '±',
    cup: '∪',
    in: '∈',
    le: '≤',
    leq: '≤',
    ge: '≥',
    geq: '≥',
    neq: '≠',
    sum: '∑',
    angle: '∠',
    triangle: '△',
    dots: '…',
    ldots: '…',
    cdots: '…',
    left: '',
    right: '',
  }),
);

/** TeX for places where KaTeX cannot go, such as a canvas: `\frac{\pi}{2}` is `π/2`. */
export function plainMaths(tex: string): string {
  const grouped = (term: string) => (/[-+ ]/.test(term.slice(1)) ? `(${term})` : term);
  return tex
    .replace(/\\(?:text|textbf|mathrm|mathbf)\{([^{}]*)\}/g, '$1')
    .replace(/\\([a-z]+)/g, (command, name: string) => TEX_SIGNS.get(name) ?? command)
    .replace(/√\{([^{}]*)\}/g, (_, term: string) => `√${grouped(term)}`)
    .replace(
      /\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g,
      (_, top: string, bottom: string) => `${grouped(top)}/${grouped(bottom)}`,
    )
    .replace(/\^°|\^\{°\}/g, '°')
    .replace(/\\[,;! ]/g, ' ')
    .replace(/\\(?=[%${}]|sin|cos|tan|cot|log|ln)/g, '')
    .replace(/([([]) +| ([)\]])/g, '$1$2');
}

export function plainAnswer(tex: string, limit = 18): string {
  return excerpt(plainMaths(excerpt(tex, 200)), limit) || '(empty)';
}
