import Markdown, { type Components } from "react-markdown";
import gfm from "remark-gfm";
import { openLink } from "../platform/links";

// A plan is an agent's text: its HTML shows as text, nothing is fetched, and links leave the window.
const components: Components = {
  a: ({ href = "", children }) => (
    <a
      href={href}
      title={href}
      onAuxClick={(event) => event.preventDefault()}
      onClick={(event) => {
        event.preventDefault();
        openLink(href);
      }}
    >
      {children}
    </a>
  ),
  img: ({ alt, src }) => <code>{`![${alt}](${src})`}</code>,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  h1: "h3",
  h2: "h3",
};

export default function Plan({ markdown }: { markdown: string }) {
  return (
    <div className="plan">
      <Markdown remarkPlugins={[gfm]} components={components}>
        {markdown}
      </Markdown>
    </div>
  );
}
