import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createBirpc } from 'birpc';
import { execa } from 'execa';
import { inTemporaryFolder } from '../../scripts/project';
import type { EngineApi, EngineEvents } from '../../src/engine/engine-api';

/** Makes a process print its peak resident memory, that of its threads included, as it exits. */
const REPORT_MEMORY = [
  '--import',
  `data:text/javascript,process.on('exit',()=>console.error('peak kB',process.resourceUsage().maxRSS))`,
];
const SOURCE = 1;
const ROWS_ON_SCREEN = 40;

export interface Run {
  seconds: number;
  count: number;
  megabytes: number;
}

function peakMegabytes(stderr: string): number {
  const peaks = [...stderr.matchAll(/^peak kB (\d+)/gm)].map(([, size]) => Number(size));
  return (Math.max(...peaks) * 1024) / 1e6;
}

export function secondsSince(start: number): number {
  return (performance.now() - start) / 1000;
}

/** The command from start to exit, with an empty cache. Its output is counted in lines. */
export function runCommand(build: string, parameters: string[], memory = false): Promise<Run> {
  return inTemporaryFolder(async (cache) => {
    const flags = [...(memory ? REPORT_MEMORY : []), join(build, 'cli.js'), ...parameters];
    const env = { THINKSCOPE_CACHE: cache };
    const child = execa(process.execPath, flags, { env, buffer: { stdout: false } });
    let count = 0;
    child.stdout.on('data', (chunk: Buffer) => {
      for (let at = -1; (at = chunk.indexOf(0x0a, at + 1)) >= 0;) count++;
    });
    const { durationMs, stderr } = await child;
    return { seconds: durationMs / 1000, count, megabytes: peakMegabytes(stderr) };
  });
}

/** The engine's process, started and called as the extension does it. */
function startEngine(build: string, cache: string) {
  const child = fork(join(build, 'engine.js'), {
    execArgv: REPORT_MEMORY,
    env: { ...process.env, THINKSCOPE_CACHE: cache },
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const stderr = text(child.stderr!);
  const exited = once(child, 'exit');
  let onRecords = () => {};
  const hasRecords = new Promise<void>((resolve) => (onRecords = resolve));
  const events: EngineEvents = {
    sourceChanged: (_, { records, done }) => void ((records > 0 || done) && onRecords()),
    progress() {},
  };
  const api = createBirpc<EngineApi, EngineEvents>(events, {
    post: (message: object) => child.connected && child.send(message),
    on: (receive) => child.on('message', receive),
    timeout: -1,
  });
  void exited.then(() => (onRecords(), api.$close(new Error('The engine stopped.'))));

  return {
    api,
    hasRecords,
    open: (path: string) => api.open(SOURCE, { source: { path }, options: {}, mayEmbed: false }),
    /** Resolves with the process's peak memory. */
    stop: async () => {
      if (child.connected) child.disconnect();
      await exited;
      return peakMegabytes(await stderr);
    },
  };
}

/** Seconds until the first trace has arrived, from the engine's start and from `open`. */
export function timeFirstTrace(build: string, path: string) {
  return inTemporaryFolder(async (cache) => {
    const started = performance.now();
    const { api, hasRecords, open, stop } = startEngine(build, cache);
    try {
      await api.exportKinds();
      const opened = performance.now();
      open(path).catch(() => undefined);
      await hasRecords;
      await api.table(SOURCE, 'page', [0, ROWS_ON_SCREEN]);
      await api.trace(SOURCE, 0);
      return { cold: secondsSince(started), warm: secondsSince(opened) };
    } finally {
      await stop();
    }
  });
}

/** From the engine's start until every row is scored. */
export async function scoreInEngine(build: string, path: string, cache: string): Promise<Run> {
  const started = performance.now();
  const { open, stop } = startEngine(build, cache);
  const { traces, problems } = await open(path);
  const seconds = secondsSince(started);
  const megabytes = await stop();
  if (problems[0]) throw new Error(`${path}: ${problems[0].message}`);
  return { seconds, count: traces, megabytes };
}
