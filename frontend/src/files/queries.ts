import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../api/client";
import type { components } from "../api/schema.gen";

export type Entry = components["schemas"]["Entry"];
export type Found = components["schemas"]["File"];
export type Preview = components["schemas"]["Preview"];

/** A checkout or, with none, the project's own folder. */
export interface Place {
  project: string;
  checkout?: string;
}

export const idOf = ({ project, checkout }: Place) => checkout ?? project;

const paramsOf = ({ project, checkout }: Place, path: string) => ({ path: { project }, query: { checkout, path } });

export function fileQuery(place: Place, path: string) {
  return queryOptions({
    queryKey: ["files", idOf(place), path],
    queryFn: ({ signal }) => body(api.GET("/api/projects/{project}/file", { params: paramsOf(place, path), signal })),
    gcTime: 10_000,
  });
}

/** A file's exact bytes, in base64. What the viewer shows has its control characters spelled out. */
export async function contentOf(place: Place, path: string): Promise<string> {
  return (await body(api.GET("/api/projects/{project}/content", { params: paramsOf(place, path) }))).bytes;
}
