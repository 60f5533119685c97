import { FORMULA, wording, type Statement } from '../statements';

/** A noun phrase that a result can be asked for by. */
export interface Name {
  text: string;
  plural: boolean;
  /** "The area" and "the first pair" may fit several things. */
  bare: boolean;
}

const ADVERBS = '(?: (?:then|therefore|thus|now|just|simply|also|exactly))?';
const COPULA = new RegExp(
  `(?: (is|are|equals|becomes|must be|will be|would be|can be)${ADVERBS}` +
    `(?: (?:given by|equal to|as follows)| (?:given|calculated|computed|found|determined|obtained|expressed)(?: to be| (?:as|by|using)[^:,\\uFFFC]{0,110})| the (?:product|sum|difference|average|ratio) of [^:,\\uFFFC]{1,80}(?=:))?` +
    `(?: \\uFFFC,? which (?:is|equals))?|, which is)[:,]? ?$`,
);
const REQUEST =
  /\b(?:calculat|comput|determin|find|count|list|evaluat|solv(?=e for|ing for))(?:e|ing)?(?: for)? (?=the )/gi;
const METHOD =
  /,? (?:using|by|via|with the|we|from the (?:formula|equation)|first|as follows)\b|, (?!(?:\w+, )?or )[a-z]|[:.] ?$/;
const CLAUSE_START =
  /(?:^|[,:;] |\b(?:so|thus|hence|therefore|then|that|and|means|now|find|get) )(?=the )/gi;
const VAGUE =
  /^the (?:\S+ ){0,2}?(?:expression|equation|inequality|result|answer|solution|formula|problem|system|condition|function|calculation|goal|key|idea|question|following|above|rest|same|other|task|step|case|only|left|right|value|term|integral|identity|series|sequence|form|relationship|pattern|method|approach|process|multiplication|division|subtraction|addition|substitution|simplification|root)s?(?:[- ]hand)?(?: side)?(?: \uFFFC)?$/i;
const NOT_A_NOUN_PHRASE =
  /\b(?:this|these|those|it|its|their|them|they|we|I|you|here|above|such(?! that)|both|answer|formula|given|correct|if|result|setup|expression to|either(?!.* or )|since|because|when|but|which|so)\b|[=:;?]| (?:of|to|in|for|and|that|the|by|is|are|not)$/i;
const OWN_VERB =
  /(?<!that|which|who|where) (?:is|are|was|were|has|have|can(?! take| be$)|will|would|should|must) /;
const MAX_NAME_WORDS = 16;

const isBare = (phrase: string) =>
  /^the (?:(?:total )?[\w-]+|(?:discriminant|\w+ (?:integer|number|value)) \uFFFC|(?:number|sum|product) of (?:the )?[a-z]+)$|\b(?:first|second|third|last|next|new|two) [a-z]+$/i.test(
    phrase,
  );

function nameOf(statement: Statement, start: number, end: number, plural?: boolean): Name | null {
  const phrase = statement.prose.slice(start, end).replace(/[, ]+$/, '');
  const words = phrase.split(' ');
  if (words.length < 2 || words.length > MAX_NAME_WORDS) return null;
  if (VAGUE.test(phrase) || NOT_A_NOUN_PHRASE.test(phrase) || OWN_VERB.test(phrase)) return null;
  if (phrase.split('(').length !== phrase.split(')').length) return null;
  const text = `t${wording(statement, start + 1, start + phrase.length)}`;
  const head = /^\S+ (.*?)(?: (?:of|in|for|to|from|between|with|that|on|at|\uFFFC).*)?$/.exec(
    phrase,
  );
  return {
    text,
    plural: plural ?? /[^sui]s$/.test(head?.[1] ?? ''),
    bare: isBare(phrase),
  };
}

/** "…the area of the base is" just before `end`. */
function subjectBefore(statement: Statement, end: number): Name | null {
  const lead = statement.prose.slice(0, end);
  const copula = COPULA.exec(lead);
  if (!copula) return null;
  const starts = Array.from(lead.slice(0, copula.index).matchAll(CLAUSE_START));
  for (const start of starts.reverse()) {
    // "between the base and the top" is one phrase, not two clauses.
    if (
      /^(?:and|that) /i.test(start[0]) &&
      !/[,\uFFFC\d] ?$|\b(?:know|means|note|find|see) $/.test(lead.slice(0, start.index))
    )
      continue;
    const from = start.index + start[0].length;
    // In "the sum is 2 plus 3, which is", the name ends at the first verb.
    const verb = copula[1] ? null : OWN_VERB.exec(lead.slice(from, copula.index));
    return nameOf(
      statement,
      from,
      verb ? from + verb.index : copula.index,
      copula[1] ? copula[1] === 'are' : undefined,
    );
  }
  return null;
}

/** "Next, compute the discriminant using…:" before `end`. */
function requestBefore(statement: Statement, end: number): Name | null {
  const lead = statement.prose.slice(0, end);
  const request = Array.from(lead.matchAll(REQUEST)).at(-1);
  // An opening "To find…" names the whole task.
  if (!request || (statement.index === 0 && lead.startsWith('To '))) return null;
  const start = request.index + request[0].length;
  const rest = lead.slice(start).trimEnd();
  return nameOf(statement, start, start + (METHOD.exec(rest)?.index ?? rest.length));
}

const MEASURE =
  /^(?:(?!the )[\w-]+ ){0,2}(?:number|total|sum|product|area|volume|perimeter|length|distance|probability|cost|time|radius|height|slope|average|mean|amount|ways|price|speed|angle|measure|magnitude|difference|ratio|outcomes|weight|profit|revenue|midpoint|discriminant|circumference|coordinates?|factorization|remainder)\b/i;

/** A label such as "Total number of sequences", as a phrase to ask with. */
export function nameFromLabel(label: string, isQuantity = false): Name | null {
  if (
    !(isQuantity || MEASURE.test(label)) ||
    /^(?:\w+ing|find|calculate|compute|determine|use|the|add|multiply|divide|subtract|convert|express|apply|count|sum (?!of))\b/i.test(
      label,
    )
  )
    return null;
  if (NOT_A_NOUN_PHRASE.test(label) || OWN_VERB.test(label)) return null;
  const text = lowerTitle(label).replace(/^(total )?(?=ways|outcomes)/, '$1number of ');
  return { text: `the ${text}`, plural: false, bare: isBare(`the ${text}`) };
}

const COUNTED =
  /^ ((?:(?!such|of |and |or |times|more|less|in |for |is |are )[a-z-]+ ){0,2}(?!is|as|this|times|gives|yields|equals|plus|minus)[a-z-]+s(?: (?:of|to|for|that|with|in|where) [\w \uFFFC-]{3,70}?)?)(?: in total)?(?:[.:]$|, )/;

/** "There are 6 pairs of circles": the name of the count that ends at `end`. */
export function nameAfter(statement: Statement, start: number, end: number): Name | null {
  if (
    !/\b(?:[Tt]here are|gives(?: us)?|(?:total|maximum) of) (?:exactly |only )?$/.test(
      statement.prose.slice(0, start),
    )
  )
    return null;
  const things = COUNTED.exec(statement.prose.slice(end))?.[1];
  if (
    !things ||
    things.split(' ').length < 3 ||
    NOT_A_NOUN_PHRASE.test(things) ||
    /\beach\b/.test(statement.prose)
  )
    return null;
  const text = `the number of ${wording(statement, end + 1, end + 1 + things.length)}`;
  return { text, plural: false, bare: false };
}

/** What a section such as "Find the Side Length" or "Total Cost" works out. */
export function nameFromTitle(heading: Statement): Name | null {
  const name = requestBefore(heading, heading.prose.length) ?? nameFromLabel(wording(heading));
  return name && { ...name, text: lowerTitle(name.text) };
}

/** Undoes Title Case outside formulas. Single capitals are names of points. */
export const lowerTitle = (title: string) =>
  title.replace(/\$[^$]*\$|\b[A-Z][a-z]+\b(?<!ean)(?!['’]s)/g, (word) =>
    word.startsWith('$') ? word : word.toLowerCase(),
  );

const CHINESE_SUBJECT =
  /(?:^|[，：；]|所以|因此|那么|可得|则|故)((?:(?!所以|因此|那么|可得|因为|由于|已知|答案|结果|我们|[则故设令若即这])[\p{Script=Han}\uFFFC A-Z]){2,20}?)(?:为|是|等于)[：:]? ?$/u;

/** The name that the words before `end` give to the value that follows. */
export function nameBefore(statement: Statement, end: number): Name | null {
  const lead = statement.prose.slice(0, end);
  const chinese = /[为是于][：:]? ?$/.test(lead.slice(-3)) && CHINESE_SUBJECT.exec(lead);
  if (chinese) {
    const start = lead.lastIndexOf(chinese[1]!);
    const text = wording(statement, start, start + chinese[1]!.length).trim();
    return chinese[1]!.trim() === FORMULA ? null : { text, plural: false, bare: text.length < 3 };
  }
  const subject = subjectBefore(statement, end);
  if (subject || !/: ?$/.test(lead)) return subject;
  const label = wording(statement, 0, lead.lastIndexOf(':')).replace(/^For the /, '');
  return requestBefore(statement, end) ?? nameFromLabel(label);
}
