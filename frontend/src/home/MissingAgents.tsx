import { useMutation } from "@tanstack/react-query";
import { Check, Copy, RefreshCw } from "lucide-react";
import { useAgents } from "../api/queries";
import { platform } from "../platform/platform";
import { AgentPath } from "../settings/AgentPath";
import { Button, IconButton } from "../ui/Button";
import { Problem } from "../ui/Problem";

/** Says what is missing when no agent can start. */
export function MissingAgents() {
  const { data: agents = [], refetch, isFetching } = useAgents();
  if (agents.some((agent) => !agent.problem)) return null;
  return agents.map((agent) => (
    <section key={agent.name} className="panel missing">
      <div className="row">
        <h2 className="grow">{agent.label} is missing</h2>
        <Button aria-disabled={isFetching} onClick={() => refetch()}>
          <RefreshCw /> Check again
        </Button>
      </div>
      <Problem error={agent.problem} />
      <p className="hint">Shells work without it. To start agents, install it:</p>
      <InstallCommand command={agent.install} />
      <p className="hint">Or say where it is:</p>
      <AgentPath agent={agent} />
    </section>
  ));
}

function InstallCommand({ command }: { command: string }) {
  const copy = useMutation({ mutationFn: () => platform.writeClipboard(command) });
  return (
    <div className="row input install">
      <code className="grow selectable">{command}</code>
      <IconButton label="Copy the command" icon={copy.isSuccess ? Check : Copy} onClick={() => copy.mutate()} />
    </div>
  );
}
