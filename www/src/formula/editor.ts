/** CodeMirror, set up for formulas. It loads late, and gets its tokens and diagnostics from the engine. */

import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  closeBrackets,
  closeBracketsKeymap,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import type { Analysis, Diagnostic, FieldReference, FunctionHelp, Span } from "../engine/types.ts";
import { theme } from "./editor-theme.ts";

/** What can be completed. */
export interface Vocabulary {
  fields: FieldReference[];
  functions: FunctionHelp[];
}

interface Options {
  text: string;
  vocabulary: () => Vocabulary;
  onChange: (text: string, cursor: number) => void;
}

/** What the page can do to the editor. */
export interface Editor {
  /** Colours and underlines `text`, unless the user has typed on since. */
  show(text: string, analysis: Analysis): void;
  /** Puts text in place of a span, or of the selection, and the cursor `back` characters from its end. */
  insert(text: string, span?: Span, back?: number): void;
  focus(): void;
  destroy(): void;
}

const setColours = StateEffect.define<DecorationSet>();

/** The latest highlighting, with its positions adjusted for what has been typed since. */
const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, changes }) => effects.find((effect) => effect.is(setColours))?.value ?? set.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function complete(context: CompletionContext, { fields, functions }: Vocabulary) {
  const opened = context.matchBefore(/(source|formula)Field\[['"]?[^'"\]]*/);
  if (opened) {
    // The whole reference is replaced, along with the quote and bracket that closed themselves.
    const option = ({ name, reference }: FieldReference): Completion => ({
      label: name,
      apply(view, _completion, _from, to) {
        const closers = /^['"]?\]?/.exec(view.state.sliceDoc(to, to + 2))?.[0].length ?? 0;
        const changes = { from: opened.from, to: to + closers, insert: reference };
        view.dispatch({ changes, selection: { anchor: opened.from + reference.length }, userEvent: "input.complete" });
      },
    });
    return { from: opened.from + (/^\w+\[['"]?/.exec(opened.text)?.[0].length ?? 0), options: fields.map(option) };
  }

  const word = context.matchBefore(/[\p{L}_][\p{L}\p{N}_]*/u);
  const inText = /['"]/.test(context.state.sliceDoc(0, context.pos).replace(/(['"])(?:\\.|(?!\1)[^\\])*\1/gs, ""));
  if (inText || (!word && !context.explicit)) return null;
  return {
    from: word?.from ?? context.pos,
    options: [
      ...fields.map(({ name, reference }) => ({ label: name, detail: "field", apply: reference, boost: 1 })),
      ...functions.map(({ name, signature }) =>
        snippetCompletion(`${name}(#{})`, { label: name, detail: signature.slice(name.length) }),
      ),
    ],
  };
}

function markOf({ span, message, fix }: Diagnostic, severity: Mark["severity"]): Mark {
  const actions: Mark["actions"] = fix && [
    { name: fix.label, apply: (view, from, to) => view.dispatch({ changes: { from, to, insert: fix.replacement } }) },
  ];
  return { ...span, severity, message, actions };
}

/** When highlighted text is typed over, Chromium keeps its colour as an inline style, which the policy forbids. */
const typeOverSelection = EditorView.domEventHandlers({
  beforeinput(event, view) {
    if (event.inputType !== "insertText" || !event.data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(event.data), { userEvent: "input.type" });
    return true;
  },
});

/** Puts an editor in a shadow root of `host`, where its styles need no exception to the Content Security Policy. */
export function createEditor(host: HTMLElement, { text, vocabulary, onChange }: Options): Editor {
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const view = new EditorView({
    root,
    parent: root,
    doc: text,
    selection: { anchor: text.length },
    extensions: [
      theme,
      colours,
      typeOverSelection,
      history(),
      closeBrackets(),
      EditorState.languageData.of(() => [{ closeBrackets: { before: ")]},;" } }]),
      autocompletion({ icons: false, override: [(context) => complete(context, vocabulary())] }),
      tooltips({ position: "fixed" }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      placeholder("Type a field or a function"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Formula" }),
      EditorView.updateListener.of(({ docChanged, selectionSet, state }) => {
        if (docChanged || selectionSet) onChange(state.doc.toString(), state.selection.main.head);
      }),
    ],
  });

  return {
    show(analysed, { tokens, error, evaluation }) {
      if (analysed !== view.state.doc.toString()) return;
      const ranges = tokens.map(({ from, to, kind }) => Decoration.mark({ class: `token-${kind}` }).range(from, to));
      const advice = evaluation?.advice.map((note) => markOf(note, "warning")) ?? [];
      const marks = error && analysed.trim() ? [markOf(error, "error")] : advice;
      view.dispatch(setDiagnostics(view.state, marks), { effects: setColours.of(Decoration.set(ranges)) });
    },
    insert(inserted, { from, to } = view.state.selection.main, back = 0) {
      view.dispatch({ changes: { from, to, insert: inserted }, selection: { anchor: from + inserted.length - back } });
      view.focus();
    },
    focus: () => view.focus(),
    destroy: () => view.destroy(),
  };
}
