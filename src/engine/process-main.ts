import { createBirpc, type BirpcReturn } from 'birpc';
import { createEngine } from './engine';
import type { EngineApi, EngineEvents } from './engine-api';

const engine = createEngine({
  sourceChanged: (...event) => void extension.sourceChanged(...event),
  progress: (...event) => void extension.progress(...event),
});

const extension: BirpcReturn<EngineEvents, EngineApi> = createBirpc(engine, {
  post: (message: object) => process.connected && process.send?.(message),
  on: (receive) => process.on('message', receive),
  eventNames: ['sourceChanged', 'progress'],
});

process.on('disconnect', () => process.exit());
