import { Ellipsis } from "lucide-react";
import type { Project } from "../api/types";
import { newCheckout } from "../checkouts/actions";
import { useRepository } from "../checkouts/repository";
import { enterPanel, pinPanel } from "../panel/state";
import { IconButton } from "../ui/Button";
import { Dropdown, MenuItem, MenuLine, MenuOffer } from "../ui/Menu";
import { openProjectSettings } from "./ProjectSettings";
import { confirmRemoval } from "./projects";

export function ProjectMenuButton({ project }: { project: Project }) {
  return (
    <Dropdown items={<ProjectItems project={project} />}>
      <IconButton label={`Menu of ${project.name}`} icon={Ellipsis} />
    </Dropdown>
  );
}

export function ProjectItems({ project }: { project: Project }) {
  const repository = useRepository(project.id);
  const showCheckouts = () => {
    pinPanel({ project: project.id });
    enterPanel("checkouts");
  };
  return (
    <>
      <MenuItem run={showCheckouts}>Show its checkouts</MenuItem>
      <MenuOffer {...newCheckout(project, repository)}>New checkout…</MenuOffer>
      <MenuLine />
      <MenuOffer run={() => openProjectSettings(project)}>Project settings…</MenuOffer>
      <MenuOffer run={() => confirmRemoval(project)}>Remove project…</MenuOffer>
    </>
  );
}
