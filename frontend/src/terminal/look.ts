import type { ISearchOptions } from "@xterm/addon-search";
import type { ITheme } from "@xterm/xterm";
import type { Theme } from "../settings/theme";
import "./symbols.css";

export const fontFamily = '"JetBrains Mono Variable", Menlo, "DejaVu Sans Mono", "Terminal Symbols", monospace';

/** The terminal measures and caches glyphs once, so its fonts must be there before it is. */
export const loadFonts = () => document.fonts.load(`13px ${fontFamily}`, "WĀЖΩ⎿⏵");

export const palettes = {
  dark: {
    background: "#0e1014",
    foreground: "#e4e7ec",
    cursor: "#e4e7ec",
    cursorAccent: "#0e1014",
    selectionBackground: "#a78bfa55",
    black: "#272c36",
    red: "#ff6b6b",
    green: "#46c98b",
    yellow: "#e3cf7a",
    blue: "#5aa2ff",
    magenta: "#c79bff",
    cyan: "#56cfd8",
    white: "#c9ced8",
    brightBlack: "#7c8596",
    brightRed: "#ff9494",
    brightGreen: "#76e0ad",
    brightYellow: "#f2e3a1",
    brightBlue: "#8abdff",
    brightMagenta: "#dabbff",
    brightCyan: "#8ae4ea",
    brightWhite: "#ffffff",
  },
  light: {
    background: "#ffffff",
    foreground: "#1a1d23",
    cursor: "#1a1d23",
    cursorAccent: "#ffffff",
    selectionBackground: "#6d4fe033",
    black: "#1a1d23",
    red: "#c0262d",
    green: "#11754a",
    yellow: "#7d6a00",
    blue: "#1463d2",
    magenta: "#8a3fd1",
    cyan: "#0b7580",
    white: "#c5cad3",
    brightBlack: "#59616f",
    brightRed: "#d93a40",
    brightGreen: "#178a58",
    brightYellow: "#8f7a00",
    brightBlue: "#2b76e0",
    brightMagenta: "#9b55de",
    brightCyan: "#118793",
    brightWhite: "#f5f6f8",
  },
} satisfies Record<Theme, ITheme>;

/** Programs pick their colours for a dark screen, so on a light one the faint ones are darkened. */
export const leastContrast: Record<Theme, number> = { dark: 1, light: 4.5 };

export function matchColors(theme: Theme): ISearchOptions["decorations"] {
  const [match, active] = theme === "dark" ? ["#3b3360", "#6d4fe0"] : ["#e4dcff", "#bba7ff"];
  return {
    matchBackground: match,
    matchOverviewRuler: match,
    activeMatchBackground: active,
    activeMatchColorOverviewRuler: active,
  };
}
