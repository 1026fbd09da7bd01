import { ChevronDown, Folder, Pin } from "lucide-react";
import { newCheckout } from "../checkouts/actions";
import { CheckoutIcon, Distance, originOf } from "../checkouts/marks";
import { Button, IconButton } from "../ui/Button";
import { Dropdown, MenuChoice, MenuItem, MenuLine, MenuOffer } from "../ui/Menu";
import { count } from "../ui/words";
import { followTask, pinPanel, type Subject, usePanel } from "./state";

/** Says which checkout the panel is about, and picks another. */
export function CheckoutChip(subject: Subject) {
  const { project, checkout } = subject;
  const pinned = usePanel(({ pin }) => pin !== undefined);
  return (
    <div className="row checkout-chip">
      <Dropdown items={<Items {...subject} pinned={pinned} />}>
        <Button>
          <span className="unseen">Checkout:</span>
          {checkout ? <CheckoutIcon checkout={checkout} /> : <Folder />}
          <span className="cut grow">{checkout?.name ?? project.name}</span>
          {checkout && <span className="cut hint">{project.name}</span>}
          <ChevronDown />
        </Button>
      </Dropdown>
      {pinned && <IconButton label="Pinned. Follow the active task again" icon={Pin} onClick={followTask} />}
    </div>
  );
}

function Items({ project, repository, checkout: shown, pinned }: Subject & { pinned: boolean }) {
  return (
    <>
      {repository?.checkouts.map((checkout) => (
        <MenuChoice
          key={checkout.id}
          chosen={checkout === shown}
          run={() => pinPanel({ project: project.id, checkout: checkout.id })}
        >
          <CheckoutIcon checkout={checkout} />
          <span className="cut grow">{checkout.name}</span>
          <Distance checkout={checkout} />
          <span className="hint chip-note">
            {checkout.tasks.length > 0 ? count(checkout.tasks.length, "task") : originOf(checkout)}
          </span>
        </MenuChoice>
      ))}
      {shown && <MenuLine />}
      <MenuOffer {...newCheckout(project, repository, shown)}>New checkout…</MenuOffer>
      <MenuItem run={pinned && followTask}>Follow the active task</MenuItem>
    </>
  );
}
