import type { Command } from 'commander';
import { acceptTraces, analyzeFiles } from './inputs';
import { listSources } from './sources';
import { print } from './terminal';
import { traceTable } from './trace-table';

export function addAnalyze(program: Command): void {
  const command = program
    .command('analyze')
    .description('find the redundant steps of each trace, and where it could have stopped')
    .option('--json', 'print one annotated trace per line');
  const readOptions = acceptTraces(command);

  command.action(async (files: string[], { json }: { json?: boolean }) => {
    const traces = analyzeFiles(await listSources(files), readOptions());
    if (json) for await (const trace of traces) await print(trace.line());
    else for await (const text of traceTable(traces)) await print(text);
  });
}
