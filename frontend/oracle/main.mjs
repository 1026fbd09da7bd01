// Node 20 cannot load TypeScript by itself.
import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

await runnerImport(fileURLToPath(new URL("serve.ts", import.meta.url)));
