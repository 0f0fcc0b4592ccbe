import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Answers, Question } from "../engine/types.ts";
import { closeDialog } from "../state/dialog.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/blocks.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Choice, SearchInput } from "../ui/inputs.tsx";
import { NoteList } from "./ImportNotes.tsx";

const TITLES = { object: "Choose the object", key: "Choose the primary key", eventTime: "Choose the event time" };

/** More choices than this get a search box. */
const FEW = 12;

interface Props {
  question: Question;
  notes: string[];
  /** Called with the answer, if there is one, and again with none when the dialog closes. */
  onEnd: (answer: Answers | undefined) => void;
}

/** Asks for something that a definition does not say. */
export function QuestionDialog({ question: { topic, text, choices }, notes, onEnd }: Props) {
  const chosen = useSignal<string[]>([]);
  const search = useSignal("");
  useLayoutEffect(() => () => onEnd(undefined), [onEnd]);

  const isKey = topic === "key";
  const wanted = search.value.trim().toLowerCase();
  const shown = choices.filter((choice) => chosen.value.includes(choice) || choice.toLowerCase().includes(wanted));

  function choose(choice: string, checked: boolean) {
    const others = isKey ? chosen.value.filter((other) => other !== choice) : [];
    chosen.value = checked ? [...others, choice] : others;
  }

  function answer() {
    onEnd({ [topic]: isKey ? chosen.value : chosen.value[0] });
    closeDialog();
  }

  const footer = (
    <>
      <Button onClick={closeDialog}>Cancel</Button>
      <Button kind="primary" disabled={chosen.value.length === 0} onClick={answer}>
        Continue
      </Button>
    </>
  );
  return (
    <Dialog title={TITLES[topic]} onClose={closeDialog} footer={footer}>
      <fieldset class="import-question stack">
        <legend>{text}</legend>
        {choices.length > FEW && <SearchInput label="Find by name" text={search} />}
        <div class="import-choices">
          {shown.map((choice) => (
            <Choice
              key={choice}
              group={isKey ? undefined : topic}
              checked={chosen.value.includes(choice)}
              onChange={(checked) => choose(choice, checked)}
            >
              {choice}
            </Choice>
          ))}
        </div>
        {shown.length === 0 && <p class="hint">No name has that in it.</p>}
        {isKey && (
          <p class="hint" aria-live="polite">
            {chosen.value.length > 1
              ? `A formula field will join them: ${chosen.value.join(" | ")}`
              : "Choose several to join them in a formula field."}
          </p>
        )}
      </fieldset>
      {notes.length > 0 && (
        <Callout tone="warn">
          <NoteList notes={notes} />
        </Callout>
      )}
    </Dialog>
  );
}
