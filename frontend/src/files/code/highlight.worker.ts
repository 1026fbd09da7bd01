import { markEdits, tokenize } from "react-diff-view";
import { refractor } from "refractor";
import docker from "refractor/docker";
import elixir from "refractor/elixir";
import graphql from "refractor/graphql";
import hcl from "refractor/hcl";
import jsx from "refractor/jsx";
import protobuf from "refractor/protobuf";
import toml from "refractor/toml";
import tsx from "refractor/tsx";
import { blocksOf, hunkOf, parse } from "./blocks";

for (const language of [docker, elixir, graphql, hcl, jsx, protobuf, toml, tsx]) refractor.register(language);

// The endings that are not already a language's name.
refractor.alias({
  bash: ["zsh"],
  c: ["h"],
  cpp: ["cc", "hpp"],
  elixir: ["ex", "exs"],
  hcl: ["tf"],
  javascript: ["mjs", "cjs"],
  json: ["jsonc", "jsonl"],
  markup: ["vue", "svelte", "plist"],
  objectivec: ["m"],
  protobuf: ["proto"],
  rust: ["rs"],
  typescript: ["mts", "cts"],
});

// The diff view expects the nodes, where refractor gives their root.
const highlighter = { highlight: (text: string, language: string) => refractor.highlight(text, language).children };

addEventListener("message", ({ data: { path, hunks } }: MessageEvent<{ path: string; hunks: string }>) => {
  const ending = path.toLowerCase().split(/[./]/).at(-1) ?? "";
  const blocks = blocksOf(parse(hunks, true).lines, () => false).map(hunkOf);
  const enhancers = [markEdits(blocks, { type: "line" })];
  const language = refractor.registered(ending) ? ending : "plain";
  postMessage(tokenize(blocks, { highlight: true, refractor: highlighter, language, enhancers }));
});
