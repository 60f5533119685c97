import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { escapeUTF8 } from 'entities';
import * as z from 'zod';
import { tooLarge } from '../formats/limits';
import { counted } from '../trace/wording';
import type { Exporter } from './exporter';
import { viewerPage } from './viewer-page';

/** A browser holds the whole report as one string. */
const MAX_REPORT_BYTES = 400 * 1024 * 1024;

export const htmlReportExporter: Exporter = {
  kind: 'html',
  title: 'HTML report',
  description: 'One self-contained page with this viewer, to send to anyone',
  options: z.object({}),
  async *run(traces, _options, { sourceName, bundleFolder }) {
    let count = 0;
    async function* lines() {
      let bytes = 0;
      for await (const trace of traces) {
        const line = Buffer.from(`${JSON.stringify(trace)}\n`);
        if ((bytes += line.length) > MAX_REPORT_BYTES) {
          throw new Error(`${tooLarge('the report', MAX_REPORT_BYTES)}; export fewer traces`);
        }
        count++;
        yield line;
      }
    }
    const data = await pipeline(lines(), createGzip({ level: 3 }), buffer);
    if (count === 0) return { headline: 'No traces to report', details: [] };

    // esbuild escapes `</script` and `</style` in its bundles.
    const script = await readFile(join(bundleFolder, 'report.js'), 'utf8');
    const style = await readFile(join(bundleFolder, 'report.css'), 'utf8');
    const page = viewerPage({
      title: `${sourceName} · ThinkScope`,
      scriptSource: `'sha256-${createHash('sha256').update(script).digest('base64')}'`,
      styleSource: '',
      head: `<style>${style}</style>`,
      body:
        `<script type="application/octet-stream" id="traces" data-name="${escapeUTF8(sourceName)}">` +
        `${data.toString('base64')}</script>\n<script>${script}</script>`,
    });
    yield { file: 'report.html', data: page };
    return { headline: `A report on ${counted(count, 'trace')}`, details: [] };
  },
};
