import { useMutation, useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { bytesOf } from "../platform/base64";
import { platform } from "../platform/platform";
import { Button, IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { Loaded } from "./Loaded";
import { contentOf, type Entry, fileQuery, type Place, type Preview } from "./queries";
import { Code, Picture, sizeOf, Viewer } from "./Viewer";

export async function copyContents(place: Place, path: string): Promise<void> {
  const bytes = bytesOf(await contentOf(place, path));
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const exact = new TextEncoder().encode(text);
  if (bytes.some((byte, index) => byte === 0 || byte !== exact[index])) {
    throw new Error("It is not UTF-8 text, so a copy would differ. Download it instead.");
  }
  await platform.writeClipboard(text);
}

export async function download(place: Place, { path, name }: Entry): Promise<void> {
  await platform.saveFile(name, await contentOf(place, path));
}

export function FileViewer({ place, path }: { place: Place; path: string }) {
  const query = useQuery(fileQuery(place, path));
  const file = query.data;
  const act = useMutation({ mutationFn: ({ run }: { run: () => Promise<unknown>; done?: string }) => run() });
  const about = [file?.target && `→ ${file.target}`, !!file?.preview?.size && sizeOf(file.preview.size)];
  return (
    <Viewer
      title={path}
      about={about.filter(Boolean).join(" · ")}
      actions={
        <>
          <span role="status" className="hint">
            {act.isSuccess && act.variables.done}
          </span>
          <Problem error={act.error} />
          <Button onClick={() => act.mutate({ run: () => platform.writeClipboard(path), done: "Path copied" })}>
            Copy path
          </Button>
          <Button
            disabled={!file?.preview?.text}
            onClick={() => act.mutate({ run: () => copyContents(place, path), done: "Contents copied" })}
          >
            Copy contents
          </Button>
          <Button
            disabled={!file?.downloadable}
            onClick={() => file && act.mutate({ run: () => download(place, file) })}
          >
            Download
          </Button>
          <IconButton label="Refresh" icon={RefreshCw} onClick={() => query.refetch()} />
        </>
      }
    >
      <Loaded query={query}>{({ preview }) => <Contents path={path} preview={preview} />}</Loaded>
    </Viewer>
  );
}

function Contents({ path, preview }: { path: string; preview?: Preview }) {
  if (preview?.text) return <Code path={path} hunks={unchanged(preview.text)} view="file" />;
  if (!preview?.image) return <p className="viewer-note">{preview?.unshown ?? "It is empty."}</p>;
  return (
    <div className="pictures">
      <Picture label="Image" preview={preview} />
    </div>
  );
}

/** Writes a text as a diff in which nothing has changed, so that one view draws both. */
function unchanged(text: string): string {
  return `@@ -1 +1 @@\n ${text.replace(/\n$/, "").replaceAll("\n", "\n ")}\n`;
}
