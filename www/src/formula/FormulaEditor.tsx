import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Analysis, CallSite, Diagnostic } from "../engine/types.ts";
import { reference } from "../state/reference.ts";
import { Button } from "../ui/Button.tsx";
import { TaskError } from "../ui/blocks.tsx";
import { Icon } from "../ui/Icon.tsx";
import { lazy } from "../ui/lazy.ts";
import { EvidenceLabel, type Tone } from "../ui/marks.tsx";
import type { Editor } from "./editor.ts";

const codeEditor = lazy(() => import("./editor.ts"));

/** The signature of the call that the cursor is in, with the present argument marked. */
function Signature({ call }: { call: CallSite | undefined }) {
  const help = reference.value?.functions.find(({ name }) => name === call?.function);
  if (!help || !call) return <p class="signature hint">Ctrl+Space lists the fields and functions.</p>;
  const { params } = help;
  const current = params.at(-1) === "..." ? Math.min(call.argument, params.length - 1) : call.argument;
  return (
    <p class="signature hint">
      <code>
        {help.name}(
        {params.map((name, index) => [index > 0 && ", ", index === current ? <b key={index}>{name}</b> : name])})
      </code>
      <span class="clip" title={help.help}>
        {help.help}
      </span>
      <EvidenceLabel evidence={help.evidence} />
    </p>
  );
}

interface Props {
  editor: RefObject<Editor | null>;
  text: string;
  /** The newest analysis, and the text that it is of. */
  analysed: { text: string; analysis: Analysis } | undefined;
  onChange: (text: string, cursor: number) => void;
}

/** The editor, its signature help, and what is wrong with the formula. */
export function FormulaEditor({ editor, text, analysed, onChange }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const loaded = useSignal(false);
  const failure = useSignal<unknown>(undefined);
  const latest = useRef({ text, analysed, onChange });
  latest.current = { text, analysed, onChange };

  useEffect(() => {
    codeEditor.load().then(
      ({ createEditor }) => {
        if (!host.current) return;
        editor.current = createEditor(host.current, {
          text: latest.current.text,
          vocabulary: () => ({
            fields: latest.current.analysed?.analysis.fields ?? [],
            functions: reference.value?.functions ?? [],
          }),
          onChange: (typed, cursor) => latest.current.onChange(typed, cursor),
        });
        editor.current.focus();
        loaded.value = true;
      },
      (error) => {
        failure.value = error;
      },
    );
    return () => editor.current?.destroy();
  }, [editor, loaded, failure]);

  useEffect(() => {
    if (analysed && loaded.value) editor.current?.show(analysed.text, analysed.analysis);
  }, [editor, analysed, loaded.value]);

  const note = (tone: Tone, { message, span, fix }: Diagnostic) => (
    <p key={`${span.from} ${message}`} class="diagnostic" data-tone={tone}>
      <Icon name={tone === "bad" ? "stop" : "alert"} />
      <span>{message}</span>
      {fix && (
        <Button
          icon="wand"
          disabled={analysed?.text !== text}
          onClick={() => editor.current?.insert(fix.replacement, span)}
        >
          {fix.label}
        </Button>
      )}
    </p>
  );

  const analysis = text.trim() ? analysed?.analysis : undefined;
  return (
    <div class="stack tight">
      <div ref={host} class="editor" />
      <TaskError error={failure.value} />
      <Signature call={analysis?.call} />
      <div class="stack tight" role="status">
        {analysis?.error && note("bad", analysis.error)}
        {analysis?.evaluation?.advice.map((advice) => note("warn", advice))}
      </div>
    </div>
  );
}
