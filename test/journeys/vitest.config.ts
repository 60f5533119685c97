import { defineConfig } from 'vitest/config';

/** These limits only end a wait that would otherwise never end, so they suit a loaded machine. */
export default defineConfig({
  test: {
    include: ['test/journeys/*.test.ts'],
    globalSetup: 'test/journeys/package-once.ts',
    fileParallelism: false,
    // VS Code moves the focus at times of its own choosing. The report marks each retry.
    retry: 1,
    testTimeout: 420_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
