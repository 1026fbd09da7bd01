import { ArrowDownToLine, Ellipsis, GitBranchPlus, GitMerge, Plus, Trash2, X } from "lucide-react";
import { useTask } from "../api/live";
import { showCheckout } from "../panel/state";
import { platform } from "../platform/platform";
import { confirmEnd } from "../tasks/actions";
import { TaskMenu } from "../tasks/TaskMenu";
import { IconButton } from "../ui/Button";
import { Dropdown, Menu, MenuItem, MenuLine, MenuOffer } from "../ui/Menu";
import { type Offer, OfferIcon } from "../ui/Offer";
import { TaskIcon } from "../ui/StateIcon";
import { showTask } from "../workspace/workspace";
import { type Actions, type CheckoutProps, targetOf, useActions } from "./actions";
import { CheckoutIcon, Distance, originOf } from "./marks";
import { Situation } from "./Situation";

interface Props extends CheckoutProps {
  /** The panel is about this one. */
  shown: boolean;
  newCheckout: Offer;
}

export function CheckoutRow(props: Props) {
  const { checkout, shown, newCheckout } = props;
  const { name, branch, main, summary, counted, problem, stopped } = checkout;
  const actions = useActions(props);
  const items = <Items {...props} actions={actions} />;
  const origin = originOf(checkout);
  return (
    <li className="checkout" aria-label={name}>
      <Menu items={items}>
        <div className="checkout-head" data-shown={shown}>
          <button type="button" title={checkout.path} onClick={() => showCheckout(targetOf(props))}>
            <CheckoutIcon checkout={checkout} />
            <span className="row">
              <b className="cut">{name}</b>
              {origin && <span className="badge">{origin}</span>}
            </span>
            <Distance checkout={checkout} />
            <span className="hint checkout-summary" data-state={problem || stopped ? "error" : undefined}>
              {counted || problem ? summary : "counting…"}
              {branch !== name &&
                branch !== `worktree-${name}` &&
                !stopped &&
                ` · ${branch ? `on ${branch}` : "detached"}`}
            </span>
          </button>
          <div className="checkout-actions">
            {!main && <OfferIcon label="Merge…" icon={GitMerge} {...actions.merge} />}
            {!main && <OfferIcon label="Update" icon={ArrowDownToLine} {...actions.update} />}
            <OfferIcon label="New task here…" icon={Plus} {...actions.newTask} />
            {main ? (
              <OfferIcon label="New checkout…" icon={GitBranchPlus} {...newCheckout} />
            ) : (
              <OfferIcon label={`${actions.remove.verb}…`} icon={Trash2} {...actions.remove} />
            )}
            <Dropdown items={items}>
              <IconButton label="More" icon={Ellipsis} />
            </Dropdown>
          </div>
        </div>
      </Menu>
      {checkout.tasks.map((id) => (
        <TaskLine key={id} id={id} />
      ))}
      <div className="checkout-situation">
        <Situation {...props} actions={actions} />
      </div>
    </li>
  );
}

function Items({ actions, ...props }: Props & { actions: Actions }) {
  const { checkout } = props;
  return (
    <>
      <MenuItem run={() => showCheckout(targetOf(props))}>Show its changes</MenuItem>
      <MenuItem run={() => platform.writeClipboard(checkout.path)}>Copy its path</MenuItem>
      <MenuLine />
      <MenuOffer {...actions.newTask}>New task here…</MenuOffer>
      <MenuOffer {...actions.shell}>Open a shell</MenuOffer>
      <MenuOffer {...props.newCheckout}>New checkout…</MenuOffer>
      {!checkout.main && (
        <>
          <MenuLine />
          <MenuOffer {...actions.merge}>Merge into {checkout.default_branch}…</MenuOffer>
          <MenuOffer {...actions.update}>Update</MenuOffer>
          <MenuOffer {...actions.remove}>{actions.remove.verb}…</MenuOffer>
        </>
      )}
    </>
  );
}

function TaskLine({ id }: { id: string }) {
  const task = useTask(id);
  if (!task) return null;
  return (
    <TaskMenu task={task}>
      <div className="checkout-task">
        <button type="button" className="row" onClick={() => showTask(id)}>
          <TaskIcon task={task} />
          <span className="cut">{task.title}</span>
          {task.agent === "shell" && <span className="hint">shell</span>}
        </button>
        <IconButton label={`End ${task.title}`} icon={X} onClick={() => confirmEnd(task)} />
      </div>
    </TaskMenu>
  );
}
