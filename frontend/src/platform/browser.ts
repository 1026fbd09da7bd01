import { bytesOf } from "./base64";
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
  return {
    access: async () => ({ url: location.origin, token: localStorage.getItem(tokenKey) ?? "" }),
    readClipboard: () => navigator.clipboard.readText(),
    writeClipboard: (text) => navigator.clipboard.writeText(text),
    openURL: (url) => open(url, "_blank", "noopener,noreferrer"),
    saveFile(name, base64) {
      // With this type, not even opening the address would run a page.
      const href = URL.createObjectURL(new Blob([bytesOf(base64)], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  };
}
