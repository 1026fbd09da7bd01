import { useLive } from "../api/live";
import { NeedsYou } from "../asks/NeedsYou";
import { CheckoutCommands } from "../checkouts/CheckoutCommands";
import { VirtualDeck } from "../deck/VirtualDeck";
import { Home } from "../home/Home";
import { Panel } from "../panel/Panel";
import { Banner, Unconnected } from "../status/Connection";
import { StatusLine } from "../status/StatusLine";
import { Rail } from "../tasks/Rail";
import { TaskView } from "../tasks/TaskView";
import { Toast } from "../ui/Toast";
import { useDialog } from "../workspace/dialogs";
import { TabBar } from "../workspace/TabBar";
import { useWorkspace } from "../workspace/workspace";
import { AppCommands } from "./AppCommands";
import "./app.css";

export function App() {
  const usable = useLive((live) => live.loaded && live.connection !== "unauthorized");
  if (!usable) return <Unconnected />;
  return (
    <div className="app">
      <AppCommands />
      <CheckoutCommands />
      <Rail />
      <TabBar />
      <main className="stage">
        <TaskView />
        <Page />
        <Toast />
        <Banner />
      </main>
      <Panel />
      <StatusLine />
      <VirtualDeck />
      <OpenDialog />
    </div>
  );
}

function Page() {
  const page = useWorkspace(({ active, page }) => (active === undefined ? page : undefined));
  return page && <div className="page">{page === "home" ? <Home /> : <NeedsYou />}</div>;
}

const OpenDialog = () => useDialog(({ dialog }) => dialog);
