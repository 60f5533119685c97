import { defineConfig } from 'vitest/config';

/** These limits only end a wait that would otherwise never end, so they suit a loaded machine. */
export default defineConfig({
  test: {
    include: ['test/journeys/*.test.ts'],
    globalSetup: 'test/journeys/package-once.ts',
    fileParallelism: false,
    testTimeout: 420_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
