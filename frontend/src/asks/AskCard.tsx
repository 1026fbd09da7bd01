import { ShieldAlert } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useEffectEvent, useState } from "react";
import type { Answer, Ask } from "../api/types";
import { setPresence } from "../api/watch";
import { useCommand } from "../commands/registry";
import { Shortcut } from "../commands/Shortcut";
import { Problem } from "../ui/Problem";
import { StateIcon } from "../ui/StateIcon";
import { useDialog } from "../workspace/dialogs";
import { useCalled } from "../workspace/show";
import { Actions, Choice } from "./Choice";
import { NoteForm } from "./NoteForm";
import { QuestionForm } from "./QuestionForm";
import { Request } from "./Request";
import { useInSight } from "./sight";
import { useAnswering } from "./useAnswering";
import "./asks.css";

interface Props {
  ask: Ask;
  /** Where the ask comes from, after its headline. */
  origin: ReactNode;
  corner: ReactNode;
  /** Whether the Allow and Deny commands, a pedal and the global shortcuts mean this card while it is in sight. */
  hasKeys: boolean;
  /** Whether its buttons name those commands' shortcuts. */
  showsKeys?: boolean;
  /** Changes when the card may have moved. */
  place?: number;
  onSent(answer: Answer): void;
  ref: RefObject<HTMLElement | null>;
}

/** What the card waits for: a choice, a note, or the confirmation of a careful approval. */
type Step = "choose" | "note" | "allow" | "always";

export function AskCard({ ask, origin, corner, hasKeys, showsKeys, place, onSent, ref }: Props) {
  const [step, setStep] = useState<Step>("choose");
  const [reveals, setReveals] = useState(0);
  const [unread, setUnread] = useState(false);
  const [pressedUnseen, setPressedUnseen] = useState(false);
  const { ready, send, error } = useAnswering(ask, `${place} ${step} ${unread}`, onSent);
  const covered = useDialog(({ dialog }) => dialog !== undefined);
  const inSight = useInSight(ref, hasKeys && ask.answerable && !covered);
  if (pressedUnseen && inSight) setPressedUnseen(false);

  const onShow = inSight && !unread;
  useEffect(() => {
    if (!onShow) return;
    setPresence({ ask: ask.id });
    return () => setPresence({ ask: "" });
  }, [onShow, ask.id]);

  // A call from another surface opens the request. Once it is in sight, the next ones turn its pages.
  const called = useCalled();
  const reveal = useEffectEvent(() => {
    setReveals(inSight ? reveals + 1 : Math.max(reveals, 1));
    setPressedUnseen(!inSight);
  });
  useEffect(() => {
    if (called.ask === ask.id) reveal();
  }, [called, ask.id]);

  const isPlan = ask.kind === "plan";
  const isQuestion = ask.kind === "question";
  const confirming = step === "allow" || step === "always";
  const approve = (decision: "allow" | "always") => {
    if (!ready) return;
    if (unread) setReveals(reveals + 1);
    else if (hasKeys && !inSight) setPressedUnseen(true);
    else if (ask.risk === "careful" && !confirming) setStep(decision);
    else send({ decision });
  };
  const deny = () => send({ decision: "deny" });
  const listening = hasKeys && ask.answerable && step !== "note";
  useCommand("allow", listening && !isQuestion && (() => approve(confirming ? step : "allow")));
  useCommand("deny", listening && inSight && deny);

  const verb = isPlan ? "Approve" : "Allow";
  const refusals = (
    <div className="ask-actions ask-refusals">
      {!ask.on_screen && <Choice onPress={() => send({ decision: "terminal" })}>Answer in terminal</Choice>}
      <Choice onPress={() => setStep("note")}>{isPlan ? "Keep planning…" : "Deny with a note…"}</Choice>
      {!isPlan && <Choice onPress={deny}>Deny {showsKeys && <Shortcut command="deny" />}</Choice>}
    </div>
  );
  const allowKeys = showsKeys && <Shortcut command="allow" />;
  const rule = <code>{ask.always_rule}</code>;

  return (
    <article ref={ref} className="ask" aria-label={ask.headline} tabIndex={-1}>
      <div className="row ask-head">
        <StateIcon state="waiting" />
        <h2>{ask.headline}</h2>
        <span className="grow cut">
          {origin}
          {ask.subagent && ` · ${ask.subagent}`}
        </span>
        {corner}
      </div>
      {!(isQuestion && ask.answerable) && <Request ask={ask} reveals={reveals} onUnread={setUnread} />}
      {ask.risk === "careful" && (
        <p className="row ask-risk">
          <ShieldAlert /> <b>Careful</b> {ask.risk_reason}
        </p>
      )}
      <Problem error={pressedUnseen ? "Bring all of this request into view first." : error} />
      <Actions value={ready}>
        {isQuestion && ask.answerable && (
          <QuestionForm
            ask={ask}
            hidden={step === "note"}
            onUnread={setUnread}
            onAnswers={(answers) => send({ decision: "respond", answers })}
          >
            {refusals}
          </QuestionForm>
        )}
        {step === "note" && (
          <NoteForm
            verb={isPlan ? "Keep planning" : "Deny"}
            onSend={(message) => send({ decision: "deny", message })}
            onCancel={() => setStep("choose")}
          />
        )}
        {!ask.answerable && <p className="hint">This can only be answered in the task's terminal.</p>}
        {ask.answerable && !isQuestion && step !== "note" && (
          <div className="ask-actions">
            {/* One element in every step, so that it keeps the keyboard's focus. */}
            <Choice tone={confirming ? "danger" : "amber"} onPress={() => approve(confirming ? step : "allow")}>
              {unread && (reveals ? "Show more" : `Show the whole ${isPlan ? "plan" : "request"}`)}
              {!unread && step === "choose" && (ask.risk === "careful" ? `${verb}…` : verb)}
              {!unread && step === "allow" && `Yes, ${verb.toLowerCase()} it`}
              {!unread && step === "always" && <span>Yes, always allow {rule}</span>}
              {allowKeys}
            </Choice>
            {confirming && <Choice onPress={() => setStep("choose")}>Cancel</Choice>}
            {!confirming && !unread && ask.always_rule && (
              <Choice onPress={() => approve("always")}>
                <span>{isPlan ? `Approve and ${ask.always_rule}` : <>Always allow {rule}</>}</span>
              </Choice>
            )}
            {refusals}
          </div>
        )}
      </Actions>
    </article>
  );
}
