import { defineConfig } from "vitest/config";

export default defineConfig({
  cacheDir: "target/vite",
  test: {
    include: ["web/**/*.test.ts", "tests/browser/**/*.test.ts"],
    // Some tests measure time, so only one browser runs at once.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
