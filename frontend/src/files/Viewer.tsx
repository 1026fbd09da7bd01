import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { queries } from "../api/queries";
import { IconButton } from "../ui/Button";
import { Modal } from "../ui/Modal";
import { closeDialog } from "../workspace/dialogs";
import type { CodeProps } from "./code/CodeView";
import { Loaded } from "./Loaded";
import type { Preview } from "./queries";

interface Props {
  title: string;
  about: ReactNode;
  actions: ReactNode;
  children: ReactNode;
}

/** A dialog that gives one file most of the window. */
export function Viewer({ title, about, actions, children }: Props) {
  return (
    <Modal title={title} bare>
      <div className="viewer">
        <div className="row viewer-bar">
          <h2 className="mono cut selectable" title={title}>
            <span dir="ltr">{title}</span>
          </h2>
          <span className="hint viewer-about">{about}</span>
          {actions}
          <IconButton label="Close" icon={X} onClick={closeDialog} />
        </div>
        {children}
      </div>
    </Modal>
  );
}

// Not React.lazy, whose Suspense holds content back for 300 ms once it has shown a fallback.
const codeView = {
  queryKey: ["code view"],
  queryFn: () => import("./code/CodeView"),
  staleTime: Infinity,
  gcTime: Infinity,
};

export const loadCode = () => queries.prefetchQuery(codeView);

export function Code(props: CodeProps) {
  return <Loaded query={useQuery(codeView)}>{({ CodeView }) => <CodeView {...props} />}</Loaded>;
}

export function sizeOf(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

/** An image, or why a file cannot be shown. */
export function Picture({ label, preview }: { label: string; preview: Preview }) {
  const [pixels, setPixels] = useState("");
  return (
    <figure>
      <figcaption className="hint">{[label, pixels, sizeOf(preview.size)].filter(Boolean).join(" · ")}</figcaption>
      {preview.image ? (
        <img
          src={preview.image}
          alt={label}
          onLoad={({ currentTarget: image }) => setPixels(`${image.naturalWidth} × ${image.naturalHeight}`)}
        />
      ) : (
        <p>{preview.unshown ?? "Its lines are not compared."}</p>
      )}
    </figure>
  );
}
