import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

// A build empties dist, and public/.keep puts back the file that go:embed needs there.
export default defineConfig({
  plugins: [react()],
  build: {
    assetsInlineLimit: 0, // the content security policy admits no data: fonts
    chunkSizeWarningLimit: 1200, // it loads from this machine
  },
  test: { include: ["src/**/*.test.ts"] },
});
