import { create } from "zustand";
import { useLive } from "../api/live";

export type Theme = "light" | "dark";

export const themeKey = "appearance.theme";

export const useTheme = create<Theme>(() => "dark");

/** Keeps the page in the chosen theme. The last choice is remembered, so that a start does not flash. */
export function followTheme(): void {
  const systemIsLight = matchMedia("(prefers-color-scheme: light)");
  const apply = () => {
    const choice = useLive.getState().settings[themeKey] ?? localStorage.getItem("foredeck.theme") ?? "system";
    localStorage.setItem("foredeck.theme", choice);
    const theme = choice === "light" || (choice === "system" && systemIsLight.matches) ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    useTheme.setState(theme);
  };
  systemIsLight.addEventListener("change", apply);
  useLive.subscribe((live, before) => live.settings !== before.settings && apply());
  apply();
}
