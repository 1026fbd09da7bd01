import type { Platform } from "./platform";

const tokenKey = "foredeck.token";

export function browser(): Platform {
  // The one-time link of `foredeck open` delivers the token in the page itself.
  const delivered = document.querySelector<HTMLMetaElement>('meta[name="foredeck-token"]');
  if (delivered) {
    localStorage.setItem(tokenKey, delivered.content);
    delivered.remove();
    history.replaceState(null, "", "/");
  }
  // A page cannot learn a dropped file's path, and by default would be replaced by the file.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  }
  return {
    access: async () => ({ url: location.origin, token: localStorage.getItem(tokenKey) ?? "" }),
    readClipboard: () => navigator.clipboard.readText(),
    writeClipboard: (text) => navigator.clipboard.writeText(text),
    openURL: (url) => open(url, "_blank", "noopener,noreferrer"),
  };
}
