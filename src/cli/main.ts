#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../formats/problem';
import { addAnalyze } from './analyze';
import { addExport } from './export';
import { warn } from './terminal';

const FAILED = 1;
const WRONG_USAGE = 2;

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has all that it wants.
  if (error.code === 'EPIPE') process.exit();
  warn(`thinkscope: cannot write the output: ${error.message}`);
  process.exit(FAILED);
});

const program = new Command('thinkscope').description(description).version(version).exitOverride();
addAnalyze(program);
addExport(program);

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
