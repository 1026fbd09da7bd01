import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// Without one on PATH, as on a Mac, Playwright's own is used.
const chromium = execSync("command -v chromium || command -v chromium-browser || command -v google-chrome || true");

// Both projects run build/bin/foredeck and build/tools/foredeck-world, so `make cli` comes first.
export default defineConfig({
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1280, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: chromium.toString().trim() || undefined,
      args: ["--disable-webgl2", "--disable-gpu"], // so that the terminal is drawn as text that a test can read
    },
  },
  projects: [
    { name: "e2e", testDir: "e2e" },
    { name: "bench", testDir: "bench", timeout: 300_000 },
  ],
});
