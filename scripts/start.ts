import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { execa } from 'execa';
import {
  buildProject,
  exampleFile,
  fromUserFolder,
  root,
  runProgram,
  temporaryFolder,
} from './project';
import { showFile } from './vscode/show-file';
import { Unavailable } from './vscode/unavailable';

async function writeReport(file: string): Promise<string> {
  const folder = await temporaryFolder();
  // A bad record fails the command, which names it and still writes the rest.
  await execa(
    process.execPath,
    [join(root, 'dist', 'cli.js'), 'export', 'html', file, '--out', folder],
    { stderr: 'inherit', reject: false },
  );
  const report = join(folder, 'report.html');
  if (!existsSync(report)) throw new Error(`No report could be written for ${file}.`);
  return report;
}

async function start(path?: string): Promise<void> {
  const file = path === undefined ? exampleFile : fromUserFolder(path);
  if (!existsSync(file)) throw new Error(`There is no file ${file}.`);
  await buildProject();
  try {
    await showFile(file);
  } catch (error) {
    if (!(error instanceof Unavailable)) throw error;
    console.log(`VS Code is not available: ${error.message}.`);
    console.log(`Open this report in a browser instead:\n${await writeReport(file)}`);
  }
}

await runProgram(
  program
    .name('npm start --')
    .description('Builds ThinkScope and opens a file of traces in VS Code.')
    .argument('[file]', 'default: the example')
    .action(start),
);
