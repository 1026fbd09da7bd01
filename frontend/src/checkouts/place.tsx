import { ChevronDown, GitBranch, House } from "lucide-react";
import { useState } from "react";
import { useLive } from "../api/live";
import { queries } from "../api/queries";
import type { Checkout, NewTask, Project } from "../api/types";
import { useCurrentProject } from "../projects/projects";
import { saveProjectSetting, useProjectSetting } from "../projects/settings";
import { Button } from "../ui/Button";
import { Dropdown, MenuChoice } from "../ui/Menu";
import { Tick } from "../ui/Tick";
import { useLook, useRepository } from "./repository";

const byDefault = "worktree.by_default";

const places = {
  main: { label: "Main checkout", icon: House, hint: "On whatever branch is checked out there." },
  worktree: { label: "Own worktree", icon: GitBranch, hint: "A new branch and folder, apart from yours." },
};

type Place = keyof typeof places;

const placeNames = Object.keys(places) as Place[];

// The application's settings arrive anew after a change to any setting, also a project's, and after a reconnect.
useLive.subscribe(({ settings }, before) => {
  if (settings !== before.settings) void queries.invalidateQueries({ queryKey: ["settings"] });
});

/** Where a project's new tasks run, once that is known, and why they can have no worktree. */
function useUsualPlace(project: Project | undefined): { usual?: Place; blocked?: string } {
  const setting = useProjectSetting(project, byDefault);
  const blocked = useRepository(project?.id)?.create_blocked;
  if (setting === undefined) return { blocked };
  return { usual: setting === "true" && !blocked ? "worktree" : "main", blocked };
}

/** Beside New task: shows and changes the current project's usual place. */
export function PlaceButton() {
  const project = useCurrentProject();
  const { usual } = useUsualPlace(project);
  return (
    <Dropdown items={project && <PlaceItems project={project} />}>
      <Button disabled={!project} title={project && `Where new tasks in ${project.name} run`}>
        {usual === "worktree" ? "Worktree" : "Main"} <ChevronDown />
      </Button>
    </Dropdown>
  );
}

function PlaceItems({ project }: { project: Project }) {
  useLook(project.id);
  const { usual, blocked } = useUsualPlace(project);
  return placeNames.map((place) => {
    const { label, icon: Icon, hint } = places[place];
    const reason = place === "worktree" ? blocked : undefined;
    const choose = () => saveProjectSetting(project, byDefault, String(place === "worktree"));
    return (
      <MenuChoice key={place} chosen={place === usual} blocked={reason} run={choose}>
        <Icon />
        <div className="grow">
          {label} <p className="hint">{reason ?? hint}</p>
        </div>
      </MenuChoice>
    );
  });
}

/** The place of one new task: the project's usual one, unless it was asked for in a checkout or the person picks another. */
export function usePlace(project: Project | undefined, checkout: Checkout | undefined) {
  useLook(project?.id);
  const { usual, blocked } = useUsualPlace(project);
  const [chosen, choose] = useState<Place | "here">();
  const here = checkout?.main ? undefined : checkout;
  const possible = chosen === "here" ? here : chosen !== "worktree" || !blocked;
  const place = (possible && chosen) || (checkout && (here ? "here" : "main")) || usual;
  const request: Partial<NewTask> = place === "here" ? { dir: here?.path } : { place };
  return { place, choose, here, blocked, request };
}

export function PlaceField({ place, choose, here, blocked }: ReturnType<typeof usePlace>) {
  const choice = (value: Place | "here") => ({
    type: "radio",
    name: "place",
    checked: place === value,
    onChange: () => choose(value),
  });
  return (
    <fieldset className="choices places" aria-label="Where it runs">
      {here && (
        <Tick {...choice("here")} hint="The worktree that is there already.">
          In {here.name}
        </Tick>
      )}
      {placeNames.map((name) => {
        const reason = name === "worktree" ? blocked : undefined;
        return (
          <Tick key={name} {...choice(name)} disabled={Boolean(reason)} hint={reason ?? places[name].hint}>
            {places[name].label}
          </Tick>
        );
      })}
    </fieldset>
  );
}
