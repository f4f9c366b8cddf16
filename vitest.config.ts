import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: "target/vite",
  test: {
    include: ["web/**/*.test.ts", "tests/browser/**/*.test.ts"],
    // A browser with its workers fills two cores.
    fileParallelism: false,
    // CI compiles beside the browser, and a page that is starved for long enough gives up on its worker.
    retry: process.env.CI ? 1 : 0,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
