// Colours, completion and indentation. The core decides; this only carries its answers.
import {
  type CompletionSource,
  acceptCompletion,
  autocompletion,
  moveCompletionSelection,
  selectedCompletionIndex,
  startCompletion,
} from "@codemirror/autocomplete";
import { indentService, indentUnit } from "@codemirror/language";
import { EditorState, type Extension, StateField, type Text, countColumn } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap } from "@codemirror/view";
import { type Advisor, READ_AT_ALL } from "../core/advisor";
import { checked } from "./problems";

/** A longer text is read again after a pause, rather than at each key. */
const READ_AT_ONCE = 30_000;
/** What a line holds while it may still become a closer. */
const FEW_WORDS = /^\s*[\p{L}'’_ -]{1,24}$/u;

export function colours(advisor: Advisor): Extension {
  function paint(doc: Text): DecorationSet {
    const found = doc.length > READ_AT_ALL ? [] : advisor.ask("colours", { text: doc.toString() });
    const ranges = (found ?? []).filter(([from, to]) => from < to && to <= doc.length);
    return Decoration.set(
      ranges.map(([from, to, kind]) => Decoration.mark({ class: kind }).range(from, to)),
    );
  }
  return StateField.define<DecorationSet>({
    create: (state) => paint(state.doc),
    update(marks, { docChanged, newDoc, changes, effects }) {
      // A check also teaches the core the synonyms of the program's folder.
      const isDue =
        effects.some((effect) => effect.is(checked)) ||
        (docChanged && newDoc.length <= READ_AT_ONCE);
      return isDue ? paint(newDoc) : marks.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
}

/** `earlier` gives more text to take names from. */
export function completion(advisor: Advisor, earlier: () => string = () => ""): Extension {
  const source: CompletionSource = (context) => {
    const { state, pos, explicit } = context;
    const hasStarted = context.matchBefore(/\p{L}[\p{L}\p{N}_]+/u) !== null;
    if (!(explicit || hasStarted) || state.doc.length > READ_AT_ALL) return null;
    const [before, after] = [state.sliceDoc(0, pos), `${state.sliceDoc(pos)}\n${earlier()}`];
    const found = advisor.ask("complete", { before, after });
    const options = found?.options.map(({ word, signature, summary }) => ({
      label: word,
      displayLabel: signature ?? word,
      detail: summary ?? undefined,
      apply: signature?.includes("(") && !after.startsWith("(") ? `${word}(` : word,
    }));
    return found && { from: found.from, options: options ?? [], filter: false };
  };
  // Nothing is selected, so that Enter ends a line without changing its last word.
  const settings = { override: [source], selectOnOpen: false, icons: false, interactionDelay: 0 };
  return [autocompletion(settings), keymap.of([{ key: "Tab", run: acceptFirst }])];
}

function acceptFirst(view: EditorView): boolean {
  if (selectedCompletionIndex(view.state) === null) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

/** Right after a word, Tab is a wish to finish it, and never one to move its line. */
export function completeWord(view: EditorView): boolean {
  const { empty, head } = view.state.selection.main;
  const endsWord = empty && /[\p{L}\p{N}_]/u.test(view.state.sliceDoc(Math.max(0, head - 1), head));
  return endsWord && startCompletion(view);
}

export function indentation(advisor: Advisor): Extension {
  /** The indentation of a line that holds `text`, under what ends at `end`. */
  const ask = (doc: Text, end: number, text: string) =>
    end > READ_AT_ALL ? null : advisor.ask("indentation", { text: doc.sliceString(0, end) + text });

  const service = indentService.of((context, position) => {
    const { from, text } = context.lineAt(position, 1);
    const { doc } = context.state;
    const isBreak = context.simulatedBreak === from;
    return ask(doc, from, `${isBreak ? "\n" : ""}${text}`)?.columns ?? null;
  });

  // `Fin` moves its line out; if it goes on to become `final`, the line moves back.
  const whileTyping = EditorState.transactionFilter.of((transaction) => {
    if (!["input.type", "input.complete"].some((event) => transaction.isUserEvent(event))) {
      return transaction;
    }
    const { newDoc, newSelection, startState } = transaction;
    const line = newDoc.lineAt(newSelection.main.head);
    const before = startState.doc.lineAt(startState.selection.main.head).text;
    if (![line.text, before].some((text) => FEW_WORDS.test(text))) return transaction;
    const [now, was] = [line.text, before].map((text) => ask(newDoc, line.from, text));
    if (!now || !(now.isAligned || was?.isAligned)) return transaction;
    const [white = ""] = /^\s*/.exec(line.text) ?? [];
    if (countColumn(white, 4) === now.columns) return transaction;
    const changes = {
      from: line.from,
      to: line.from + white.length,
      insert: " ".repeat(now.columns),
    };
    return [transaction, { changes, sequential: true }];
  });
  return [indentUnit.of("    "), service, whileTyping];
}
