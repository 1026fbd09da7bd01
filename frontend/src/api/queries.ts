import { QueryClient, useQuery } from "@tanstack/react-query";
import { api, body } from "./client";

// The backend is on this machine, so the state of the network does not matter.
export const queries = new QueryClient({
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});

export function useAgents() {
  return useQuery({ queryKey: ["agents"], queryFn: () => body(api.GET("/api/agents")) });
}

/** Lists a folder; "" is the home folder. */
export function folderQuery(dir: string) {
  return { queryKey: ["folder", dir], queryFn: () => body(api.GET("/api/folders", { params: { query: { dir } } })) };
}
