import type { Finding } from '../finding';
import { isConstant, isVariable, symbolsOf, type Chain } from '../formula';
import type { Formula, Statement } from '../statements';

/** One chain of equalities, and where the text has it. */
export interface Place {
  statement: Statement;
  before: Statement | undefined;
  formula: Formula;
  chain: Chain;
}

export type Asked = Pick<Finding, 'label' | 'question' | 'worth'> & Partial<Finding>;

/** How many statements back an equation may stand from its solution. */
const DERIVATION_REACH = 7;

export const left = (chain: Chain) => chain.members[0]!;
export const right = (chain: Chain) => chain.members.at(-1)!;
export const equationOf = (chain: Chain) => `${left(chain)} = ${right(chain)}`;
export const isAssignment = (chain: Chain) =>
  chain.members.length > 1 && isVariable(left(chain)) && isConstant(right(chain));
export const isTuple = (value: string) => /,|matrix/.test(value.replace(/\d(?:,|\{,\})\d{3}/g, ''));

/** The equations just before a place that hold all of `symbols`, nearest first. */
export function equationsBefore(
  places: Place[],
  index: number,
  symbols: readonly string[],
): Chain[] {
  const { statement, chain: own } = places[index]!;
  const equations: Chain[] = [];
  for (let at = index - 1; at >= Math.max(0, index - 20); at--) {
    const { chain, statement: earlier } = places[at]!;
    if (statement.index - earlier.index > DERIVATION_REACH) break;
    if (chain.members.length < 2 || chain.modulus || isAssignment(chain)) continue;
    const equation = equationOf(chain);
    if (left(chain) === left(own) && chain.members.length > 2) continue;
    if (
      !equation.includes('\\text') &&
      symbols.every((symbol) => symbolsOf(equation).includes(symbol))
    )
      equations.push(chain);
  }
  return equations;
}
