import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { grade, sameAnswer } from '../../../src/answers/equality';

/** One pair a line, with ` ~ ` between the two answers. */
function pairs(strings) {
  const lines = strings.raw[0].trim().split('\n');
  return lines.map((line) => line.trim().split(' ~ '));
}

const RIGHT = pairs`
  42 ~ 42.0
  007 ~ 7
  .5 ~ 1/2
  1,234,567 ~ 1234567
  12{,}345 ~ 12,\!345
  1 000 000 ~ 10^6
  3e-4 ~ 0.0003
  3 \times 10^{-4} ~ 3×10⁻⁴
  6.02 x 10^23 ~ 6.02e23
  2^{100} ~ 1267650600228229401496703205376
  2**10 ~ 1024
  0.1\overline{6} ~ \frac16
  25\% ~ 0.25
  25% ~ 25
  25 percent ~ 25\%
  2\frac{1}{3} ~ 7/3
  -2 1/3 ~ -\dfrac73
  2½ ~ 2.5
  1011_2 ~ 1011_{2}
  1011₂ ~ 1011
  forty-two ~ 42
  one hundred and five ~ 105
  two thirds ~ \frac23
  Three apples ~ 3
  2.5 million ~ 2,500,000
  一百零五 ~ 105
  3万 ~ 30000
  \frac{1}{\sqrt2} ~ √2/2
  \sqrt{50} ~ 5 sqrt(2)
  \sqrt[3]{-27} ~ -3
  \sqrt{3+2\sqrt2} ~ 1+\sqrt2
  \binom{6}{2} ~ 15
  5! ~ 120
  \log_2 8 ~ 3
  \sin \pi ~ 0
  \cos 60^\circ ~ 0.5
  \tan^{-1} 1 ~ pi/4
  \lfloor 7/2 \rfloor ~ 3
  (1+i)^2 ~ 2i
  \frac{1}{2-i} ~ 0.4 + 0.2i
  e^{i\pi} ~ -1
  (x+1)^2 ~ x² + 2x + 1
  \frac{\sin\theta}{\cos\theta} ~ tan θ
  xy ~ yx
  2ab + c ~ c + 2ba
  x = 9 ~ 9
  f(x) = 3x + 1 ~ 1 + 3x
  y = 3x + 1 ~ 6x - 2y + 2 = 0
  3 + 4 = 7 ~ 7
  \frac13 \approx 0.33 ~ 1/3
  (1, 2) ~ \left( 1, \frac42 \right)
  (a, b) = (1, 2) ~ (1,2)
  x = 1, y = 2 ~ (1, 2)
  x = 1, y = 2 ~ y = 2, x = 1
  x = 1 \text{ or } x = 4 ~ 4, 1
  \{3, 1, 2\} ~ 1, 2 and 3
  (1,2), (3,4) ~ (3,4), (1,2)
  2 \pm \sqrt7 ~ 2 - √7, 2 + √7
  \pm 1 \pm i ~ 1+i, 1-i, -1+i, -1-i
  \emptyset ~ \{\}
  [0, \infty) ~ x \ge 0
  (1, 4] ~ 4 >= t > 1
  x \in (0, 1) ~ (0,1)
  \{x \mid x < 2\} ~ (-∞, 2)
  (-\infty, 0) \cup (11,200) ~ (11, 200) U (-inf, 0)
  x < 0 or x > 1 ~ (-\infty,0)\cup(1,+\infty)
  \mathbb{R} ~ (-\infty, \infty)
  x + y < 2 ~ 4 > 2x + 2y
  \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ~ [[1, 2], [3, 4]]
  \begin{bmatrix} 1/2 \\ 3 \end{bmatrix} ~ (0.5, 3)
  5 cm ~ 5
  5\text{ m} ~ 500cm
  12 \text{ cm}^2 ~ 12 square centimeters
  36 km/h ~ 10 m/s
  27 apples ~ 27
  8个 ~ 8
  45^\circ ~ 45 degrees
  45° ~ \frac{\pi}{4}
  \$1,250.50 ~ 1250.5
  $7 ~ 7 dollars
  $\frac12$ ~ **0.5**
  \boxed{\text{7}} ~ 7.
  4:30 p.m. ~ 4:30 PM
  \text{(C)} ~ c
  Option C ~ C. Paris
  (B) 6 ~ 6
  A, C and D ~ ACD
  Yes ~ true
  No, it cannot. ~ no
  是 ~ yes
  \text{Paris} ~ paris
  the Pacific Ocean ~ Pacific ocean
  9^{9^{9^9}} ~ 9 ^ {9^{9^9}}
`;

const WRONG = pairs`
  500 ~ 5
  0 ~ 0.005
  [1,2) ~ (1,2)
  \frac{1}{23} ~ \frac{12}{3}
  0.05 ~ 5
  0.5% ~ 50
  50% ~ 0.5%
  0.333 ~ 1/3
  3.14159 ~ \pi
  1.0000001 ~ 1
  1e-20 ~ 0
  9007199254740993 ~ 9007199254740992.0
  2^{200} ~ 2^{200}+1
  1 1/2 ~ 11/2
  -3 ~ 3
  -2^2 ~ 4
  2k ~ 2
  5m ~ 5
  3i ~ 3
  2\pi ~ 2
  5 million ~ 5
  1+i ~ 1-i
  x^{40}+1 ~ x^{40}
  x+1 ~ y+1
  x = 2 ~ y = 2
  y = 2x ~ y = -2x
  (1,2) ~ (2,1)
  [1,2] ~ (1,2)
  \{1,2\} ~ (1,2)
  (1,200) ~ 1200
  1, 2 ~ 1, 2, 3
  1, 1, 2 ~ 1, 2, 2
  x = 1, y = 2 ~ x = 2, y = 1
  x = 1, y = 2 ~ 2, 1
  \pm 2 ~ 2
  x > 1 ~ x \ge 1
  x > 1 ~ x < 1
  x > 1 ~ 1
  x + y < 2 ~ x + y > 2
  \infty ~ -\infty
  \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} ~ \begin{pmatrix} 1 & 3 \\ 2 & 4 \end{pmatrix}
  5 cm ~ 5 m
  5 cm ~ 5 cm^2
  5 kg ~ 5 km
  $5 ~ €5
  4:30 am ~ 4:30 pm
  101_2 ~ 101_3
  2024-01-05 ~ 2024-05-01
  A ~ B
  AC ~ ACD
  yes ~ no
  listen ~ silent
  north ~ 5
`;

const UNKNOWN = pairs`
  It depends on the weather that day ~ The weather decides it
  def f(x): return x ~ lambda x: x
  Einstein ~ Albert Einstein
  B ~ 6
  5 apples ~ 5 pears
  |x| ~ x
  101_2 ~ 5
  Ann, Bob ~ Bob, Ann
  9^{9^{9^9}} ~ 9^{9^{9^8}}
  10^{30} + \sqrt2 ~ 10^{30}
  1/0 ~ 2/0
  \sum_{k=1}^{10^9} \sin k ~ 1
  (10^7)! ~ 1
  \text{} ~ \text{ }
`;

describe('grade', () => {
  for (const [verdict, cases] of Object.entries({ right: RIGHT, wrong: WRONG, unknown: UNKNOWN })) {
    it.each(cases)(`%s against %s is ${verdict}`, (a, b) => {
      expect([grade(a, b), grade(b, a)]).toEqual([verdict, verdict]);
    });
  }

  it('has nothing to say about a missing answer', () => {
    expect([grade('', ''), grade(' ', ' '), grade(null, '5'), grade('5', null)]).toEqual(
      Array(4).fill('unknown'),
    );
  });

  it.each(['5 or more', '5 squared', '5 below zero', 'not 5', '5 xy', '5以上'])(
    'does not read "%s" as 5',
    (answer) => expect(sameAnswer(answer, '5')).toBe(false),
  );

  it.each([
    'Which is half?\nA. 2\nB. 0.5\nC. a third of it',
    'Which is half? (A) 2 (B) 1/2 (C) a third of it',
    String.raw`Which is half? $\textbf{(A) }2\qquad\textbf{(B) }\frac12\qquad\textbf{(C) }a third of it$`,
  ])('matches a letter with its option in %j', (question) => {
    expect(grade('\\frac{1}{2}', 'B', question)).toBe('right');
    expect(grade('(B)', '0.5', question)).toBe('right');
    expect(grade('2', 'B', question)).toBe('wrong');
    expect(grade('a third of it', 'B', question)).toBe('wrong');
    expect(grade('CA', 'AC', question)).toBe('right');
  });

  it('compares integers of thousands of digits exactly', () => {
    const huge = '12'.repeat(2764);
    expect(grade(huge, huge)).toBe('right');
    expect(grade(huge, `${huge.slice(0, -1)}3`)).toBe('wrong');
    expect(grade(huge, '\\frac{1}{2}')).toBe('wrong');
    expect(grade(`1${'0'.repeat(5000)}`, '10^{5000}')).toBe('right');
  });

  it.each([20, 400, 10_000])('survives %i nested brackets', (depth) => {
    for (const [open, close] of ['{}', '()', ['\\sqrt{', '}'], ['-', ''], ['{1,', '}']]) {
      const nested = `${open.repeat(depth)}3${close.repeat(depth)}`;
      expect(grade(nested, '2')).not.toBe('right');
      expect(grade(nested, nested)).toBe('right');
    }
  });

  it('tells any two fractions apart exactly', () => {
    const top = fc.bigInt(-(10n ** 25n), 10n ** 25n);
    const bottom = fc.bigInt(1n, 10n ** 25n);
    fc.assert(
      fc.property(top, bottom, bottom, (a, b, k) => {
        expect(grade(`\\frac{${a * k}}{${b * k}}`, `${a}/${b}`)).toBe('right');
        expect(grade(`\\frac{${a * k + 1n}}{${b * k}}`, `${a}/${b}`)).toBe('wrong');
      }),
    );
  });

  it('gives one verdict in both directions on any notation', () => {
    const pieces = String.raw`1 2 0 . , x y A ( ) [ ] { } \frac \sqrt ^ _ - + = < ± ! % cm \in : |`;
    const answer = fc.string({ unit: fc.constantFrom(' ', ...pieces.split(' ')), maxLength: 7 });
    fc.assert(
      fc.property(answer, answer, (a, b) => sameAnswer(a, b) === sameAnswer(b, a)),
      { numRuns: 5000, seed: 1 },
    );
  });
});
