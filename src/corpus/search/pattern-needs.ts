import { RegExpParser, type AST } from '@eslint-community/regexpp';
import type { Need } from './needs';

const NOTHING: Need = { all: [] };
/** Each costs a pass over a record, and more than these would cost more than parsing it. */
const MOST_ALTERNATIVES = 40;
const DEEPEST_GROUP = 10;

export function needOfPattern(source: string): Need {
  try {
    return needOfChoice(new RegExpParser().parsePattern(source, 0, undefined, { unicode: true }));
  } catch {
    // Node may know syntax that the parser does not.
    return NOTHING;
  }
}

function needOfChoice({ alternatives }: { alternatives: AST.Alternative[] }, depth = 0): Need {
  if (alternatives.length > MOST_ALTERNATIVES || depth > DEEPEST_GROUP) return NOTHING;
  return { any: alternatives.map(({ elements }) => needOfSequence(elements, depth)) };
}

function needOfSequence(elements: AST.Element[], depth: number): Need {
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
      all.push(needOfChoice(element, depth + 1));
    else if (element.type === 'Quantifier' && element.min > 0)
      all.push(needOfSequence([element.element], depth));
  }
  return { all: [...all, literal].filter((need) => need !== '') };
}
