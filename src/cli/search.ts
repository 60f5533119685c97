import type { Command } from 'commander';
import type { Hit } from '../corpus/search/search-records';
import { searchSources } from '../corpus/search/search-sources';
import { Searcher } from '../corpus/search/searcher';
import { loadReading, readOptionsSchema } from '../formats/options';
import { messageOf } from '../formats/problem';
import { queryPattern } from '../table/text-search';
import { excerpt } from '../trace/code-points';
import { addFlags } from './flags';
import { FILES_ARGUMENT, listSources, nameOf, reportProblem } from './sources';
import { print, printable } from './terminal';

interface SearchFlags {
  json?: boolean;
  regex?: boolean;
  caseSensitive?: boolean;
}

export function addSearch(program: Command): void {
  const command = program
    .command('search')
    .description('list the traces whose question, reasoning or reply holds a text')
    .argument('<TEXT>', 'what to find; put -- before a text that starts with a dash')
    .argument(...FILES_ARGUMENT)
    .option('--json', 'print each match as a line of JSON')
    .option('--regex', "TEXT is a regular expression, in JavaScript's syntax")
    .option('--case-sensitive', 'tell capitals from small letters');
  const readOptions = addFlags(command, readOptionsSchema, () => 'Reading:');

  command.action(async (text: string, files: string[], flags: SearchFlags) => {
    const { json, regex = false, caseSensitive = false } = flags;
    const query = { text, regex, caseSensitive };
    try {
      if (!text) throw new Error('the text to search for is empty');
      queryPattern(query);
    } catch (error) {
      command.error(`error: ${messageOf(error)}`);
    }

    const searcher = await Searcher.start(query, await loadReading(readOptions()));
    const format = json ? asJson : asText;
    try {
      for await (const { source, findings } of searchSources(await listSources(files), searcher)) {
        let lines = '';
        for (const finding of findings) {
          if ('problem' in finding) reportProblem(source, finding.problem);
          else lines += `${format(nameOf(source), finding)}\n`;
        }
        if (lines) await print(lines);
      }
    } finally {
      searcher.close();
    }
  });
}

function asJson(file: string, { id, line, step, match }: Hit): string {
  const { field, start, end } = match;
  return JSON.stringify({ id, file, line, field, step, start, end, snippet: snippetOf(match) });
}

function asText(file: string, { id, line, step, match }: Hit): string {
  const place = step === null ? match.field : `step ${step}`;
  return printable(`${file}:${line}  ${excerpt(id, 80)}  ${place}: ${snippetOf(match)}`);
}

function snippetOf({ snippet }: Hit['match']): string {
  return snippet.before + snippet.match + snippet.after;
}
