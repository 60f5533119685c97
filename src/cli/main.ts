#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../formats/problem';
import { warn } from './terminal';

const FAILED = 1;
const WRONG_USAGE = 2;

/** Only the command that is run is loaded, so that `search` does not wait for the detector. */
const COMMANDS = new Map([
  ['analyze', async () => (await import('./analyze')).addAnalyze],
  ['search', async () => (await import('./search')).addSearch],
  ['export', async () => (await import('./export')).addExport],
]);

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code === 'EPIPE') process.exit();
  warn(`thinkscope: cannot write the output: ${error.message}`);
  process.exit(FAILED);
});

const program = new Command('thinkscope').description(description).version(version).exitOverride();
const named = COMMANDS.get(process.argv[2] ?? '');
for (const load of named ? [named] : COMMANDS.values()) (await load())(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  } else {
    warn(`thinkscope: ${messageOf(error)}`);
    process.exitCode = FAILED;
  }
}
