import { describe, expect, it } from 'vitest';
import { cueBit } from '../../../src/detect/builtin/cues';
import { findTerms, Term } from '../../../src/detect/builtin/terms';
import { tokenize } from '../../../src/detect/builtin/tokens';

function tokens(text: string) {
  const { hashes, count } = tokenize(text);
  return [...hashes.subarray(0, count)];
}

function results(text: string) {
  const { hashes, kinds, count } = findTerms(tokenize(text));
  return [...hashes.subarray(0, count)].filter((_, index) => kinds[index] === Term.Result);
}

describe('the tokens of the builtin detector', () => {
  it.each([
    ['So $x = 12$.', 'so x=12.'],
    ['ｘ＝１２，好。', 'x=12,好.'],
    ['**Done**...\n\n', 'done.'],
  ])('reads %j as %j', (a, b) => expect(tokens(a)).toEqual(tokens(b)));

  it.each([
    ['3.14', 1],
    ['3. 14', 3],
    ['2²', 2],
    ['答案是72', 4],
  ])('cuts %j into %i', (text, count) => expect(tokens(text)).toHaveLength(count));

  it('finds the same result however it is reached', () => {
    expect(results('The area is 72.')).toHaveLength(1);
    expect(results('A = 12 * 6 = 72')).toEqual(results('The area is 72.'));
    expect(results('面积是72。')).toEqual(results('The area is 72.'));
    expect(results('A = 12 * 7 = 84')).not.toEqual(results('The area is 72.'));
  });

  it.each([
    ['check', 'Let me make sure.', '让我验证。'],
    ['alternative', 'Try another way.', '换一种思路。'],
    ['wait', 'Hold on.', '等一下。'],
  ])('finds the cue %s in English and in Chinese', (cue, english, chinese) => {
    const hasCue = (text) => (findTerms(tokenize(text)).cues & cueBit(cue)) !== 0;
    expect([english, chinese, 'Make another hold.'].map(hasCue)).toEqual([true, true, false]);
  });
});
