import { RegExpParser, type AST } from '@eslint-community/regexpp';
import type { Need } from './needs';

const NOTHING: Need = { all: [] };
/** Each costs a pass over a record, and more than these would cost more than parsing it. */
const MOST_ALTERNATIVES = 40;

export function needOfPattern(source: string): Need {
  try {
    return needOfChoice(new RegExpParser().parsePattern(source, 0, undefined, { unicode: true }));
  } catch {
    // Node may know syntax that the parser does not.
    return NOTHING;
  }
}

function needOfChoice({ alternatives }: { alternatives: AST.Alternative[] }): Need {
  if (alternatives.length > MOST_ALTERNATIVES) return NOTHING;
  return { any: alternatives.map(({ elements }) => needOfSequence(elements)) };
}

function needOfSequence(elements: AST.Element[]): Need {
  const all: Need[] = [];
  let literal = '';
  for (const element of elements) {
    if (element.type === 'Character') {
      literal += String.fromCodePoint(element.value);
      continue;
    }
    all.push(literal);
    literal = '';
    if (element.type === 'Group' || element.type === 'CapturingGroup')
      all.push(needOfChoice(element));
    else if (element.type === 'Quantifier' && element.min > 0)
      all.push(needOfSequence([element.element]));
  }
  return { all: [...all, literal].filter((need) => need !== '') };
}
