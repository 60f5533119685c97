import { readFile } from 'node:fs/promises';
import type { Thresholds } from '../../src/exit/thresholds';

export interface Example {
  id: string;
  question: string;
  thinking: string;
  /** Absent when the thinking never ends. */
  reply?: string;
  gold: string;
  /** Departures from the default thresholds. */
  thresholds: Partial<Thresholds>;
}

/** In the viewer's order. Each id names a Markdown file in this folder. */
const THRESHOLDS: Record<string, Partial<Thresholds>> = {
  'wrong-then-right': {},
  'endless-loop': { loop_run: 4, loop_min_step: 10 },
  chinese: {},
};

export function readExamples(): Promise<Example[]> {
  return Promise.all(
    Object.entries(THRESHOLDS).map(async ([id, thresholds]) => {
      const sections = splitSections(await readFile(new URL(`${id}.md`, import.meta.url), 'utf8'));
      const required = (heading: string) => {
        const text = sections.get(heading);
        if (!text) throw new Error(`${id}.md has no "## ${heading}" section.`);
        return text;
      };
      return {
        id,
        question: required('Question'),
        thinking: required('Thinking'),
        reply: sections.get('Reply'),
        gold: required('Gold'),
        thresholds,
      };
    }),
  );
}

function splitSections(markdown: string): Map<string, string> {
  return new Map(
    markdown.split(/^## /m).map((section) => {
      const [heading = '', ...lines] = section.split(/\r?\n/);
      return [heading.trim(), lines.join('\n').trim()];
    }),
  );
}
