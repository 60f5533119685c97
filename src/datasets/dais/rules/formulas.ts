import type { Finding } from '../finding';
import { isConstant, isUnfinished, isVariable, symbolsOf } from '../formula';
import type { Phrasing } from '../questions';
import type { Statement } from '../statements';
import { askToTransform, askToRewrite, askToFormulate, askToExpress } from './algebra';
import { askToEvaluate, askToReduce } from './arithmetic';
import { nameFor, askByName, askHowMany } from './named';
import { type Place, type Asked, left, right, equationOf, isAssignment } from './place';
import { askToSolve, askForValue } from './solving';

/** The words just before a formula that make it a supposition or a known fact, not a result. */
const SUPPOSED =
  /(?:\b(?:let|if|for|when|where|with|at|set|setting|given|since|because|suppose|assume|assuming|take|taking|choose|using|use|substitut\w+|plug\w*|know|recall|note|identity|formula|theorem|into|from|here)(?: that| in| back| us)?|[设令若当取将把由]|已知|因为)[:,：]? ?(?:\uFFFC(?:,|,? and|、)? ?){0,4}$/i;
/** Tries the rules from the most telling question to the least. */
function ask(places: Place[], index: number, phrasing: Phrasing): Asked | null {
  const place = places[index]!;
  const { chain } = place;
  const [subject, value] = [left(chain), right(chain)];
  const constant = isConstant(value);
  if (chain.modulus) return askToReduce(chain, chain.modulus, phrasing);
  if (constant && isConstant(subject) && /^\d+$/.test(subject) && chain.members.length > 1)
    return askToEvaluate(chain, phrasing);
  if (constant && isUnfinished(value)) return null;
  const name = nameFor(place, places[index + 1]);
  const named = name && askByName(name, chain, phrasing);
  if (named && !name.bare) return named;
  const amount = askHowMany(place);
  if (amount) return amount;
  if (chain.members.length === 1 || value === '0') {
    const rewritten = askToRewrite(places, index, phrasing);
    if (rewritten || chain.members.length === 1) return rewritten;
  }
  if (subject.includes('\\text') && !isConstant(subject) && !/^[PE]\(/.test(subject)) return named;
  if (value.includes('\\text')) return null;
  if (isConstant(subject)) return constant ? (named ?? askToEvaluate(chain, phrasing)) : null;
  if (!constant)
    return named ?? askToRewrite(places, index, phrasing) ?? askToExpress(places, index, phrasing);
  return (
    (isVariable(subject) ? askToSolve(places, index, phrasing) : null) ??
    named ??
    askForValue(places, index, phrasing)
  );
}

/** The results that the statements' formulas reach, in order. */
export function formulaFindings(
  statements: Statement[],
  phrasing: Phrasing,
  counts: (statement: Statement) => boolean,
): Finding[] {
  const places = statements.flatMap((statement) =>
    statement.isHeading
      ? []
      : statement.formulas.flatMap((formula) =>
          formula.chains.map((chain) => ({
            statement,
            before: statements[statement.index - 1],
            formula,
            chain,
          })),
        ),
  );
  const seen = new Set<string>();
  return places.flatMap(({ statement, formula, chain }, index): Finding[] => {
    // A result counts where it is reached, not where it is quoted later.
    const isKnown = chain.members.length === 2 && seen.has(equationOf(chain));
    seen.add(equationOf(chain));
    if (isKnown || !counts(statement) || /\bif\b/.test(formula.text)) return [];
    const lead = statement.prose.slice(Math.max(0, formula.at - 40), formula.at);
    if (!chain.implied && chain.members.length < 3 && SUPPOSED.test(lead)) return [];
    const asked =
      ask(places, index, phrasing) ??
      askToTransform(places, index, phrasing) ??
      askToFormulate(places, index, phrasing);
    if (!asked) return [];
    const assigned = statement.formulas
      .filter(({ at }) => at < formula.at)
      .flatMap(({ chains }) => chains)
      .filter(
        (other) =>
          isAssignment(other) &&
          left(other) !== left(chain) &&
          symbolsOf(chain.members.join(' ')).includes(left(other)),
      );
    return [
      {
        statement,
        answer: right(chain),
        subject: left(chain),
        fact: chain.modulus
          ? `$${left(chain)} \\equiv ${right(chain)} \\pmod{${chain.modulus}}$.`
          : `$${equationOf(chain)}$.`,
        working: chain.members.length > 2 && !chain.modulus ? chain.members.join(' = ') : null,
        start: asked.premises?.[0],
        ...asked,
        premises: [...new Set([...(asked.premises ?? []), ...assigned.map(equationOf)])],
      },
    ];
  });
}
