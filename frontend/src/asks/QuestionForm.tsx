import { type ReactNode, use, useId, useRef, useState } from "react";
import type { Ask, Question } from "../api/types";
import { SubmitKeys, submitOnChord } from "../ui/Modal";
import { Actions, Choice } from "./Choice";
import { answerOf, choose, noReply, type Reply, write } from "./replies";
import { useUnread } from "./sight";

interface Props {
  ask: Ask;
  hidden: boolean;
  onAnswers(answers: string[][]): void;
  onUnread(unread: boolean): void;
  /** The other things that the person can do. */
  children: ReactNode;
}

export function QuestionForm({ ask: { questions = [] }, hidden, onAnswers, onUnread, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  useUnread(frame, true, onUnread);
  const [replies, setReplies] = useState<Record<number, Reply>>({});
  const answers = questions.map((question, part) => answerOf(question, replies[part] ?? noReply));
  const answered = answers.filter((answer) => answer.length > 0).length;
  const complete = answered === questions.length;
  return (
    <form
      className="ask-form"
      hidden={hidden}
      onKeyDown={submitOnChord}
      onSubmit={(event) => {
        event.preventDefault();
        if (complete) onAnswers(answers);
      }}
    >
      <div ref={frame} className="questions">
        {questions.map((question, part) => (
          <Part
            key={question.text}
            question={question}
            reply={replies[part] ?? noReply}
            onReply={(reply) => setReplies({ ...replies, [part]: reply })}
          />
        ))}
      </div>
      <div className="ask-actions">
        <Choice type="submit" tone="amber" incomplete={!complete}>
          Answer <SubmitKeys />
        </Choice>
        {questions.length > 1 && (
          <span className="hint">
            {answered} of {questions.length} answered
          </span>
        )}
        {children}
      </div>
    </form>
  );
}

function Part({ question, reply, onReply }: { question: Question; reply: Reply; onReply(reply: Reply): void }) {
  const group = useId();
  const ready = use(Actions);
  const { text, header, options, hints, multi } = question;
  const overruled = !multi && reply.chosen.length > 0;
  return (
    <fieldset className="question">
      <legend>
        {header && <span className="question-header">{header}</span>}
        <span className="selectable">{text}</span> {multi && <span className="hint">Choose any</span>}
      </legend>
      {options.map((option, index) => (
        <label key={option} className="option">
          <input
            type={multi ? "checkbox" : "radio"}
            name={group}
            aria-disabled={!ready}
            checked={reply.chosen.includes(option)}
            onChange={() => ready && onReply(choose(question, reply, option))}
          />
          <span>
            {option} <span className="hint">{hints[index]}</span>
          </span>
        </label>
      ))}
      <input
        className="input"
        data-overruled={overruled}
        aria-label={`Your own answer to: ${text}`}
        placeholder="Something else…"
        value={reply.text}
        onChange={(event) => onReply(write(question, reply, event.target.value))}
      />
    </fieldset>
  );
}
