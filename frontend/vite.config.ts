import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

const entities = "decode-named-character-reference";

// A build empties dist, and public/.keep puts back the file that go:embed needs there.
export default defineConfig({
  plugins: [react()],
  // The highlighter runs in a worker, where the browser build of this part of it would find no document.
  resolve: { alias: { [entities]: fileURLToPath(import.meta.resolve(entities)) } },
  build: {
    assetsInlineLimit: 0, // the content security policy admits no data: fonts
    chunkSizeWarningLimit: 1200, // it loads from this machine
  },
  test: { include: ["src/**/*.test.ts"] },
});
