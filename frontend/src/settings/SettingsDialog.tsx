import { Tabs } from "@base-ui/react/tabs";
import { Bell, Bot, Keyboard, LayoutGrid, SlidersHorizontal, Stethoscope } from "lucide-react";
import { useAgents } from "../api/queries";
import { Modal } from "../ui/Modal";
import { AgentPath } from "./AgentPath";
import { Checks } from "./Checks";
import { Decks } from "./Decks";
import { General } from "./General";
import { Notifications } from "./Notifications";
import { Shortcuts } from "./Shortcuts";
import "./settings.css";

const sections = [
  { name: "General", Icon: SlidersHorizontal, Content: General },
  { name: "Agents", Icon: Bot, Content: Agents },
  { name: "Notifications", Icon: Bell, Content: Notifications },
  { name: "Global shortcuts", Icon: Keyboard, Content: Shortcuts },
  { name: "Stream Deck", Icon: LayoutGrid, Content: Decks },
  { name: "Checks", Icon: Stethoscope, Content: Checks },
] as const;

export function SettingsDialog({ section = "General" }: { section?: (typeof sections)[number]["name"] }) {
  return (
    <Modal title="Settings">
      <Tabs.Root className="settings" orientation="vertical" defaultValue={section}>
        <Tabs.List activateOnFocus>
          {sections.map(({ name, Icon }) => (
            <Tabs.Tab key={name} value={name} className="row">
              <Icon /> {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {sections.map(({ name, Content }) => (
          <Tabs.Panel key={name} value={name}>
            <Content />
          </Tabs.Panel>
        ))}
      </Tabs.Root>
    </Modal>
  );
}

function Agents() {
  return useAgents().data?.map((agent) => (
    <section key={agent.name} className="field">
      <h3 className="caption">{agent.label}</h3>
      <AgentPath agent={agent} />
      <p className="hint">Leave the path empty to use the one that your login shell finds.</p>
    </section>
  ));
}
