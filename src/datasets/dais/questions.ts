import { isUnspaced } from '../../trace/unspaced';

const ENGLISH = {
  named: (name: string, plural: boolean) => `What ${plural ? 'are' : 'is'} ${name}?`,
  value: (formula: string) => `What is the value of $${formula}$?`,
  identify: (formula: string) => `What is $${formula}$?`,
  express: (formula: string, symbols: string) => `Express $${formula}$ in terms of ${symbols}.`,
  inTermsOf: (name: string, symbols: string) => `What is ${name}, in terms of ${symbols}?`,
  solve: (equation: string, symbol: string) => `Solve $${equation}$ for $${symbol}$.`,
  admissible: (equation: string, symbol: string) =>
    `Which solution $${symbol}$ of $${equation}$ fits the task?`,
  transform: (equation: string, operation: string) =>
    `Starting from $${equation}$, ${operation}. What equation results?`,
  formulate: (symbols: string) =>
    `What equation in ${symbols} expresses this condition of the task?`,
  evaluate: (formula: string) => `Evaluate $${formula}$.`,
  evaluateFor: (formula: string, name: string) => `Evaluate $${formula}$ to find ${name}.`,
  factor: (formula: string) => `Factor $${formula}$.`,
  primes: (formula: string) => `What is the prime factorization of $${formula}$?`,
  expand: (formula: string) => `Expand $${formula}$.`,
  simplify: (formula: string) => `Simplify $${formula}$.`,
  reduce: (formula: string, modulus: string) => `Reduce $${formula}$ modulo $${modulus}$.`,
  premises: (formulas: string) => `Use ${formulas}.`,
  given: (formulas: string) => `The task gives ${formulas}.`,
  fact: (name: string, value: string) => `T${name.slice(1)}: ${value}.`,
  denotes: (symbol: string, name: string) => `$${symbol}$ denotes ${name}.`,
  aim: (title: string) => `The aim is to ${title}.`,
  case: (condition: string) => `Case: ${condition}.`,
  taskAnswer: 'the answer to the task',
  conclude: 'What answer to the task follows from these results?',
  and: ' and ',
};

const CHINESE: Phrasing = {
  named: (name) => `${name}是${name.endsWith('方程') ? '什么' : '多少'}？`,
  value: (formula) => `$${formula}$ 的值是多少？`,
  identify: (formula) => `求 $${formula}$。`,
  express: (formula, symbols) => `用 ${symbols} 表示 $${formula}$。`,
  inTermsOf: (name, symbols) => `用 ${symbols} 表示${name}。`,
  solve: (equation, symbol) => `解关于 $${symbol}$ 的方程 $${equation}$。`,
  admissible: (equation, symbol) => `方程 $${equation}$ 中符合题意的 $${symbol}$ 是多少？`,
  transform: (equation, operation) => `由 $${equation}$，${operation}，得到什么方程？`,
  formulate: (symbols) => `由题意可列出关于 ${symbols} 的什么方程？`,
  evaluate: (formula) => `计算 $${formula}$。`,
  evaluateFor: (formula, name) => `计算 $${formula}$，求${name}。`,
  factor: (formula) => `将 $${formula}$ 因式分解。`,
  primes: (formula) => `将 $${formula}$ 分解质因数。`,
  expand: (formula) => `展开 $${formula}$。`,
  simplify: (formula) => `化简 $${formula}$。`,
  reduce: (formula, modulus) => `求 $${formula}$ 模 $${modulus}$ 的值。`,
  premises: (formulas) => `已知 ${formulas}。`,
  given: (formulas) => `题目给出 ${formulas}。`,
  fact: (name, value) => `${name}为 ${value}。`,
  denotes: (symbol, name) => `$${symbol}$ 表示${name}。`,
  aim: (title) => `这一步要${title}。`,
  case: (condition) => `情形：${condition}。`,
  taskAnswer: '原题的答案',
  conclude: '根据以上结果，原题的答案是什么？',
  and: '、',
};

export type Phrasing = typeof ENGLISH;

/** Stages are worded in the language of the text that they quote. */
export function phrasingFor(text: string): Phrasing {
  const sample = text.slice(0, 1000);
  return isUnspaced(sample) && /[的是为]/.test(sample) ? CHINESE : ENGLISH;
}

export const listFormulas = (formulas: readonly string[], { and }: Phrasing) =>
  formulas.map((formula) => `$${formula}$`).join(and);
