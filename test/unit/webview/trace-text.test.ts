import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { describe, expect, test } from 'vitest';
import { pages } from '../../../webview/text/pages';
import { preview } from '../../../webview/text/preview';
import { segments } from '../../../webview/text/segments';
import { FoundText, RawText, TraceText } from '../../../webview/text/trace-text';

const html = (text, raw = false) =>
  render(h(RawText.Provider, { value: raw }, h(TraceText, { text })));
const formulas = (text) =>
  segments(text).flatMap(({ kind, content }) => (kind === 'maths' ? [content.trim()] : []));

test('marks found text in prose and code, and a formula whole', () => {
  const text = 'So a<b in `a<b`, as $a<b$ but not $c$.';
  const shown = render(h(FoundText.Provider, { value: 'a<b' }, h(TraceText, { text })));
  expect(shown.match(/<mark>a&lt;b<\/mark>/g)).toHaveLength(2);
  expect(shown.match(/class="found-in"/g)).toHaveLength(1);
  expect(html(text)).not.toMatch(/<mark|found-in/);
});

describe('finding formulas', () => {
  test.each([
    ['So $x+1$ and $ y = 2 $.', ['x+1', 'y = 2']],
    ['Then \\(a\\), \\[b\\] and $$c$$.', ['a', 'b', 'c']],
    ['It is $5$, or $10$.', ['5', '10']],
    ['So \\boxed{\\frac{1}{2}}.', ['\\boxed{\\frac{1}{2}}']],
    ['It costs $5, so $x = 5$.', ['x = 5']],
    ['She has $\\$5$ left.', ['\\$5']],
    ['所以$x=3$，而$y=4$。', ['x=3', 'y=4']],
    ['\\begin{align*}a&=b\\end{align*}', ['\\begin{align*}a&=b\\end{align*}']],
  ])('%s', (text, expected) => {
    expect(formulas(text)).toEqual(expected);
  });

  test.each([
    '$5 and $10',
    'From $5-$10, or $1,200.50/$3.',
    '$ 5 and $ 10',
    '5$ and 10$ each',
    '$5 + $x',
    '苹果$5，梨$10',
    'Set $HOME and $PATH first.',
    'An unclosed \\( and $ sign',
    '`$a$` and\n```sh\necho $a$b\n```',
  ])('%s holds none', (text) => {
    expect(formulas(text)).toEqual([]);
  });

  test('stars in arithmetic stay, and bold text loses its stars', () => {
    expect(html('2*3*4 = 2**3 * 3**1')).toContain('2*3*4 = 2**3 * 3**1');
    expect(html('**Final Answer** here')).toContain('<strong>Final Answer</strong> here');
  });

  test.each(['\\(', '\\boxed{', '$ ', '**', '\\begin{a}', '`\n', '![a](', '<img ', '~~~ '])(
    'a flood of %j loses no text',
    (opener) => {
      const text = `x${opener.repeat(20_000)}`;
      const kept = segments(text).map(({ source }) => source);
      expect(kept.join('').replaceAll('*', '')).toBe(text.replaceAll('*', ''));
    },
  );

  test('a preview is one line without the marks around formulas', () => {
    expect(preview('Find $\\sqrt{2}$\n\nfor $5.')).toBe('Find √2 for $5.');
  });
});

describe('code blocks', () => {
  const CODE = '  if a:\n\n\tprint("$x^2$ **b**")';
  const blocks = (...args) =>
    segments(...args)
      .filter(({ kind }) => kind === 'code')
      .map(({ content }) => content);

  test.each([
    ['backticks', `So:\n\`\`\`python\n${CODE}\n\`\`\`\nDone.`],
    ['tildes', `~~~\n${CODE}\n~~~`],
    ['Windows line ends', `\`\`\`py\r\n${CODE}\r\n\`\`\``],
    ['no end', `Here: \`\`\`python\n${CODE}`],
  ])('with %s are whole', (_, text) => {
    expect(blocks(text)).toEqual([CODE]);
  });

  test('may hold a shorter fence', () => {
    expect(blocks('````md\n```\n$a$\n```\n````')).toEqual(['```\n$a$\n```']);
  });

  test('may have begun in the step before', () => {
    expect(segments(`${CODE}\n\`\`\`\nSo $y$`, true)).toMatchObject([
      { kind: 'code', content: CODE },
      { kind: 'text' },
      { kind: 'maths', content: 'y' },
    ]);
  });
});

describe('images', () => {
  const embedded = `data:image/png;base64,${'A'.repeat(200_000)}`;

  test.each([`![plot](${embedded})`, `<img alt='plot' onerror="x()" src="${embedded}">`])(
    'are drawn when embedded (%#)',
    (text) => {
      expect(html(text).match(/<img[^>]*>/g)).toEqual([
        `<img class="trace-image" src="${embedded}" alt="plot"/>`,
      ]);
    },
  );

  test.each(['![a](https://example.com/a.png "title")', '<img src=https://example.com/a.png>'])(
    '%s is a link that shows its address',
    (text) => {
      expect(html(text)).toMatch(/<a [^>]*href="(https:\/\/example\.com\/a\.png)".*>\1<\/a>/);
      expect(html(text)).not.toContain('<img');
    },
  );
});

describe('a very long text', () => {
  test.each([
    ['one word', 'x😀'.repeat(400_000)],
    ['formulas', 'so $x^2$ '.repeat(100_000)],
    ['one formula', `$$${'x+'.repeat(500_000)}x$$`],
  ])('of %s is shown a part at a time, and loses nothing', (_, text) => {
    const shown = html(text);
    expect(shown.length).toBeLessThan(1_000_000);
    expect(shown).toContain('Show more');
    const sources = pages(segments(text)).flatMap((page) => page.map(({ source }) => source));
    expect(sources.join('') === text).toBe(true);
    expect(sources.every((source) => source.isWellFormed())).toBe(true);
  });
});

describe('showing text', () => {
  test('a formula is typeset, unless raw text is asked for', () => {
    expect(html('$x^2$')).toContain('class="katex"');
    expect(html('$x^2$', true)).toContain('>$x^2$<');
  });

  test.each([
    ['invalid', '$\\frac{1}{$'],
    ['huge', `$$${'x+'.repeat(5000)}x$$`],
    ['deep', `$$${'{'.repeat(1400)}x$$`],
    ['told to have endless columns', '$\\begin{alignedat}{999999999}a\\end{alignedat}$'],
    ['self-expanding', '$\\def\\a{\\a\\a}\\a$'],
    ['linking', '$\\href{https://example.com}{x}$'],
  ])('a formula that is %s is shown as its source', (_, text) => {
    expect(html(text)).not.toContain('katex');
    expect(html(text)).toContain(text);
  });

  test.each([
    '<script>alert(1)</script><img src=x onerror=alert(1)>',
    '**<iframe src="https://example.com">**\n# <style>*{display:none}</style>',
    '[link](javascript:alert(1)) ![image](command:x) <https://example.com>',
    '![a](data:image/svg+xml;base64,PHN2Zy8+) <img src="file:///a.png"> ![b](//example.com/a.png)',
    '```html\n</code><a href="command:x">a</a>\n``` `<form>`',
    '$\\text{<img src=x onerror=alert(1)>}$',
    '$\\url{javascript:alert(1)}$ $\\includegraphics{https://example.com/a.png}$',
    '$\\htmlStyle{background:url(https://example.com)}{x}$ $\\htmlId{root}{x}$',
    '$\\color{" onclick="alert(1)}{x}$',
  ])('%s loads and links nothing', (text) => {
    const tags = html(text).match(/<[^/][^>]*>/g);
    for (const tag of tags) {
      expect(tag).toMatch(/^<(div|span|strong|code|math|semantics|annotation|mrow|mtext)[ >]/);
      expect(tag).not.toMatch(/\b(href|src|id|on\w+)=|url\(/);
    }
  });
});
