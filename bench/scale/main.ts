import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { buildProject, cacheFolder, fromUserFolder, root, runProgram } from '../../scripts/project';
import { prepareCorpus } from './corpus';
import { loadDuckDb } from './duckdb';
import { PARTS } from './parts';

interface Flags {
  only?: string[];
  files: string;
  repeats: string;
}

async function bench(data: string | undefined, flags: Flags): Promise<void> {
  const repeats = Number(flags.repeats);
  if (!Number.isInteger(repeats) || repeats < 1)
    throw new Error('--repeats takes a number of runs.');
  const duckdb = await loadDuckDb();
  const traces = data ? fromUserFolder(data) : join(root, '..', 'shared', 'data');
  const file = await prepareCorpus(traces, fromUserFolder(flags.files), duckdb);
  // A build of its own, which nothing replaces during the run.
  const build = join(root, 'out', 'scale');
  await buildProject(build);

  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`;
  console.log(`${machine}, ${await duckdb.version()}`);
  console.log(
    `Compared runs alternate, on all cores. A time is the median of ${repeats}, after one that warms the page cache.`,
  );
  for (const [name, part] of Object.entries(PARTS)) {
    if (flags.only && !flags.only.includes(name)) continue;
    console.log(`\n${name}: ${part.method}`);
    console.table(await part.run({ build, file, duckdb, repeats }));
  }
}

await runProgram(
  new Command('npm run bench:scale --')
    .description('time opening, indexing, searching and scoring a gigabyte, beside DuckDB')
    .argument('[DATA]', 'a folder whose probed/ holds traces (default: ../shared/data)')
    .addOption(new Option('--only <parts...>', 'run these parts alone').choices(Object.keys(PARTS)))
    .option('--files <folder>', 'where the 2.6 GB of files are kept', join(cacheFolder, 'scale'))
    .option('--repeats <runs>', 'how often each quick measurement is taken', '5')
    .action(bench),
);
