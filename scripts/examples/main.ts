import { writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import { Analyzer } from '../../src/engine/analyzer';
import { headline } from '../../src/exit/headline';
import { exampleFile, runProgram } from '../project';
import { measure } from './measure';
import { analyzeExample, readShipped, shippedProbes, stepsOf } from './records';
import { readExamples } from './texts';

async function writeExamples(address: string | undefined): Promise<void> {
  if (address !== undefined && !/^https?:\/\//.test(address)) {
    throw new Error(`Expected an http:// or https:// address, not "${address}".`);
  }
  const embedding = await Analyzer.load({ embedder: 'minilm' });
  let lines = '';
  for (const example of await readExamples()) {
    const measured = address
      ? await measure(new URL(address), example.question, stepsOf(example))
      : shippedProbes(example, await readShipped());
    const trace = await embedding.withSimilarity(await analyzeExample(example, measured));
    console.log(`${trace.id}: ${headline(trace, trace.exit).exit}`);
    lines += `${JSON.stringify(trace)}\n`;
  }
  await writeFile(exampleFile, lines);
  console.log(`Wrote ${exampleFile}`);
}

await runProgram(
  new Command('npm run examples --')
    .description('Analyse the example texts and write the file that ships.')
    .argument('[SERVER_URL]', 'a llama.cpp server to probe; without one, the shipped probes stay')
    .action(writeExamples),
);
