import { Unavailable } from '../vscode/unavailable';
import { NOTHING, type Tally } from './tally';

/** Runs a tier of tests. One that this machine cannot run is skipped, unless all are required. */
export async function runTier(
  name: string,
  run: () => Promise<Tally>,
  requireAll: boolean,
): Promise<Tally> {
  try {
    return await run();
  } catch (error) {
    if (!(error instanceof Unavailable)) {
      console.error(`The ${name} tests could not finish:`, error);
    } else if (requireAll) {
      console.error(`The ${name} tests are required, but cannot run: ${error.message}.`);
    } else {
      console.log(`Skipped the ${name} tests: ${error.message}.`);
      return { ...NOTHING, skipped: 1 };
    }
    return { ...NOTHING, failed: 1 };
  }
}
