import { basename } from 'node:path';
import type { Command } from 'commander';
import { runExporter } from '../engine/exporting';
import type { AnalysisOptions } from '../engine/options';
import type { LazyTrace } from '../engine/trace-stream';
import type { Exporter } from '../exports/exporter';
import { writeExport } from '../exports/output-folder';
import { previewExport } from '../exports/preview';
import { EXPORTERS } from '../exports/registry';
import type { Source } from '../formats/source';
import { addFlags } from './flags';
import { acceptTraces, analyzeFiles } from './inputs';
import { listSources } from './sources';
import { print, printable } from './terminal';

const INTERRUPTED = 130;

interface ExportFlags {
  out?: string;
  trace?: string;
  preview?: boolean;
  json?: boolean;
}

export function addExport(program: Command): void {
  const parent = program
    .command('export')
    .usage('KIND FILE... --out DIR [options]')
    .description(`write ${EXPORTERS.map(({ kind }) => kind).join(', ')}`);
  for (const exporter of EXPORTERS) addKind(parent, exporter);
}

function addKind(parent: Command, exporter: Exporter): void {
  const command = parent
    .command(exporter.kind)
    .description(exporter.description)
    .option('--out <DIR>', 'the folder to write to')
    .option('--trace <id>', 'export only the traces with this id')
    .option('--json', 'print the summary as JSON');
  if (exporter.reviewFile) command.option('--preview', 'print the first records and write nothing');
  const readOwnOptions = addFlags(command, exporter.options);
  const readAnalysisOptions = acceptTraces(command);

  command.action(async (files: string[], { out, trace, preview, json }: ExportFlags) => {
    if (!out && !preview) command.error("error: required option '--out <DIR>' not specified");
    const sources = await listSources(files);
    const traces = chosenTraces(sources, readAnalysisOptions(), trace);
    const name = files.map((file) => (file === '-' ? 'standard input' : basename(file))).join(', ');
    const chunks = runExporter(exporter, traces, readOwnOptions(), name);

    if (preview || !out) {
      const shown = await previewExport(chunks, exporter.reviewFile);
      return print(json ? `${JSON.stringify(shown)}\n` : printable(shown.text));
    }
    // Exiting, unlike dying of the signal, lets the writer remove its unfinished files.
    process.once('SIGINT', () => process.exit(INTERRUPTED));
    const inputs = sources.flatMap((source) => ('path' in source ? source.path : []));
    const written = await writeExport(chunks, out, inputs);
    const place =
      written.files.length > 3 ? [`${written.files.length} files in ${out}`] : written.files;
    const lines = [written.headline, ...written.details, ...place.map((path) => `Wrote ${path}`)];
    await print(`${json ? JSON.stringify(written) : printable(lines.join('\n'))}\n`);
  });
}

async function* chosenTraces(sources: Source[], options: AnalysisOptions, id: string | undefined) {
  let found = false;
  const wanted = (result: LazyTrace) => id === undefined || result.trace().id === id;
  for await (const result of analyzeFiles(sources, options, wanted)) {
    found = true;
    yield result.trace();
  }
  if (!found)
    throw new Error(id === undefined ? 'no trace could be read' : `no trace has the id "${id}"`);
}
