import assert from 'node:assert/strict';
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { command, eventually, saveTrips, shownTraces } from './helpers';

/** Every process that the extension host starts from here on. */
const children: ChildProcess[] = [];
subscribe('child_process', (message) =>
  children.push((message as { process: ChildProcess }).process),
);

function runningEngines(): ChildProcess[] {
  return children.filter(
    ({ spawnargs, exitCode, signalCode }) =>
      spawnargs?.at(-1)?.endsWith('engine.js') && exitCode === null && signalCode === null,
  );
}

describe('the engine', () => {
  it('is one child process, shared by the tab and the sidebar', async () => {
    const file = await saveTrips('a');
    await command('openFile', file);
    await command('openInSidebar', file);
    assert.equal(runningEngines().length, 1);
  });

  it('starts again after it is killed, with the open file', async () => {
    const file = await saveTrips('a', 'b');
    const before = await command('openFile', file);
    const [killed] = runningEngines();
    killed!.kill('SIGKILL');
    await once(killed!, 'exit');

    await eventually(() => assert.equal(runningEngines().length, 1));
    const after = await command('openFile', file);
    assert.notEqual(after.generation, before.generation);
    assert.deepEqual(after.problems, []);
    assert.deepEqual(
      (await shownTraces()).map(({ id }) => id),
      ['a', 'b'],
    );
  });
});
