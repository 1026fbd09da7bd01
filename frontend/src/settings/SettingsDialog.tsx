import { useMutation, useQuery } from "@tanstack/react-query";
import { Check, Minus, Plus, TriangleAlert, X } from "lucide-react";
import { api, body } from "../api/client";
import { useAgents } from "../api/queries";
import { IconButton } from "../ui/Button";
import { Modal } from "../ui/Modal";
import { Problem } from "../ui/Problem";
import { AgentPath } from "./AgentPath";
import { saveFontSize, saveSetting, useFontSize, useSetting } from "./settings";
import { themeKey } from "./theme";
import "./settings.css";

const themes = { system: "System", light: "Light", dark: "Dark" };

export function SettingsDialog() {
  const theme = useSetting(themeKey);
  const size = useFontSize();
  const agents = useAgents().data ?? [];
  const saveTheme = useMutation({ mutationFn: (value: string) => saveSetting(themeKey, value) });
  const resize = useMutation({ mutationFn: saveFontSize });
  return (
    <Modal title="Settings">
      <div className="row">
        <span className="grow">Theme</span>
        <div role="radiogroup" aria-label="Theme" className="segments">
          {Object.entries(themes).map(([value, label]) => (
            <label key={value}>
              <input type="radio" name="theme" checked={theme === value} onChange={() => saveTheme.mutate(value)} />
              {label}
            </label>
          ))}
        </div>
      </div>
      <div className="row">
        <span className="grow">Terminal text size</span>
        <div className="segments">
          <IconButton label="Smaller text" icon={Minus} onClick={() => resize.mutate(size - 1)} />
          <output>{size}</output>
          <IconButton label="Bigger text" icon={Plus} onClick={() => resize.mutate(size + 1)} />
        </div>
      </div>
      <Problem error={saveTheme.error ?? resize.error} />
      {agents.map((agent) => (
        <section key={agent.name} className="field settings-section">
          <h3 className="caption">{agent.label}</h3>
          <AgentPath agent={agent} />
          <p className="hint">Leave the path empty to use the one that your login shell finds.</p>
        </section>
      ))}
      <Checks />
    </Modal>
  );
}

const marks = { ok: Check, warning: TriangleAlert, failed: X };

function Checks() {
  const doctor = useQuery({ queryKey: ["doctor"], queryFn: () => body(api.GET("/api/doctor")) });
  return (
    <section className="field settings-section">
      <h3 className="caption">Checks</h3>
      {doctor.isPending && <p className="hint">Checking…</p>}
      <Problem error={doctor.error} />
      {doctor.data?.map(({ name, result, detail, fix }) => {
        const Mark = marks[result];
        return (
          <div key={name} className="check selectable" data-result={result}>
            <Mark role="img" aria-label={result} />
            <span>{name}</span>
            <span className="hint">
              {detail} {fix && <strong>{fix}</strong>}
            </span>
          </div>
        );
      })}
    </section>
  );
}
