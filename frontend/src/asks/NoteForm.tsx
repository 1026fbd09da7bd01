import { useState } from "react";
import { Button } from "../ui/Button";
import { SubmitKeys, submitOnChord } from "../ui/Modal";
import { Choice } from "./Choice";

interface Props {
  verb: string;
  onSend(note: string): void;
  onCancel(): void;
}

export function NoteForm({ verb, onSend, onCancel }: Props) {
  const [note, setNote] = useState("");
  return (
    <form className="ask-form" action={() => onSend(note)} onKeyDown={submitOnChord}>
      <textarea
        // biome-ignore lint/a11y/noAutofocus: the person has just asked to write a note
        autoFocus
        className="input"
        rows={2}
        aria-label="Note for the agent"
        placeholder="What should the agent do instead?"
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
      <div className="ask-actions">
        <span className="grow" />
        <Button onClick={onCancel}>Cancel</Button>
        <Choice type="submit" tone="amber">
          {verb} <SubmitKeys />
        </Choice>
      </div>
    </form>
  );
}
