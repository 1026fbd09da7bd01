import { Component, type ReactNode } from "react";
import { Button } from "../ui/Button";

/** Without this, an error while rendering would leave an empty window. */
export class Crash extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    if (!("error" in this.state)) return this.props.children;
    return (
      <main className="crash" role="alert">
        <h1>The window has failed. Your tasks are still running.</h1>
        <pre>{String(this.state.error)}</pre>
        <Button onClick={() => location.reload()}>Reload</Button>
      </main>
    );
  }
}
