import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Agent } from "../api/types";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { saveSetting, useSetting } from "./settings";

/** Names an agent's binary, for when the login shell does not find it. */
export function AgentPath({ agent }: { agent: Agent }) {
  const key = `agents.${agent.name}.path`;
  const saved = useSetting(key);
  const [path, setPath] = useState(saved);
  const save = useMutation({ mutationFn: () => saveSetting(key, path.trim()) });
  return (
    <form action={() => save.mutate()} className="field">
      <div className="row">
        <input
          className="input mono"
          aria-label={`Path of ${agent.label}`}
          placeholder={agent.path ?? `/path/to/${agent.name}`}
          spellCheck={false}
          value={path}
          onChange={(event) => setPath(event.target.value)}
        />
        <Button type="submit" aria-disabled={path === saved}>
          Save
        </Button>
      </div>
      <Problem error={save.error} />
    </form>
  );
}
