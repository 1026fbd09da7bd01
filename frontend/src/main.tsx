import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./ui/tokens.css";
import "./ui/ui.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queries } from "./api/queries";
import { watch } from "./api/watch";
import { App } from "./app/App";
import { Crash } from "./app/Crash";
import { listenForCommands } from "./commands/registry";
import { stayOnDrops } from "./platform/links";
import { followTheme } from "./settings/theme";
import { loadFonts } from "./terminal/look";
import { reportPresence } from "./workspace/presence";
import { obey } from "./workspace/show";

followTheme();
stayOnDrops();
listenForCommands();
reportPresence();
watch(obey);
// The terminal measures its font once, so that comes first, but never at the cost of an empty window.
await Promise.race([Promise.allSettled([loadFonts()]), new Promise((waited) => setTimeout(waited, 3000))]);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <Crash>
        <App />
      </Crash>
    </QueryClientProvider>
  </StrictMode>,
);
