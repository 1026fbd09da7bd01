import { skipToken, useQuery } from "@tanstack/react-query";
import { api, body } from "../api/client";
import { queries } from "../api/queries";
import type { Project } from "../api/types";

/** The settings in force in a project. The watch stream does not carry them, so each use asks afresh. */
export function useProjectSettings(project: Project | undefined) {
  return useQuery({
    queryKey: ["settings", project?.id],
    queryFn: project ? () => body(api.GET("/api/settings", { params: { query: { dir: project.dir } } })) : skipToken,
  });
}

export const useProjectSetting = (project: Project | undefined, key: string) =>
  useProjectSettings(project).data?.find((setting) => setting.key === key)?.value;

export async function saveProjectSetting({ id, dir }: Project, key: string, value: string): Promise<void> {
  await api.PUT("/api/settings/{key}", { params: { path: { key }, query: { dir } }, body: { value } });
  await queries.invalidateQueries({ queryKey: ["settings", id] });
}
