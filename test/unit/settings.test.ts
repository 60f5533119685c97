import { expect, it } from 'vitest';
import { contributes } from '../../package.json';
import { settingsContribution } from '../../scripts/settings';

it("has a setting for each of the engine's options (`npm run settings` rewrites them)", () => {
  expect(contributes.configuration).toEqual(JSON.parse(JSON.stringify(settingsContribution())));
});
