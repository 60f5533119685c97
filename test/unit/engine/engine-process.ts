import { fork } from 'node:child_process';
import { createBirpc } from 'birpc';
import { onTestFinished } from 'vitest';

/** The built engine in its own process, as the extension runs it. `home` holds its cache and data. */
export function startEngine(home) {
  const env = { ...process.env, THINKSCOPE_CACHE: home, THINKSCOPE_HOME: home };
  const child = fork('dist/engine.js', { env, execArgv: [], serialization: 'advanced' });
  onTestFinished(() => void child.kill());
  const states = [];
  const api = createBirpc(
    { sourceChanged: (_, state) => states.push(state), progress() {} },
    {
      post: (message) => child.send(message),
      on: (receive) => child.on('message', receive),
      timeout: -1,
    },
  );
  return {
    api,
    child,
    states,
    open: (path, options = {}) => api.open(1, { source: { path }, options, mayEmbed: false }),
    rows: async (start = 0, count = 1e6) => (await api.table(1, 'page', [start, count])).rows,
  };
}
