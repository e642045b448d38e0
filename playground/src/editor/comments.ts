// A comment that its author has cut into lines flows as one paragraph, unless it is being edited.
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Advisor } from "../core/advisor";

/** A longer text is not read again at each key. */
const LONGEST = 30_000;
const JOINED = Decoration.replace({});

const setFocus = StateEffect.define<boolean>();

const hasFocus = StateField.define<boolean>({
  create: () => false,
  update: (had, { effects }) => effects.find((effect) => effect.is(setFocus))?.value ?? had,
});

export function flowingComments(advisor: Advisor): Extension {
  const find = ({ doc }: EditorState) =>
    (doc.length > LONGEST ? null : advisor.ask("softBreaks", { text: doc.toString() })) ?? [];
  const breaks = StateField.define<[number, number][]>({
    create: find,
    update: (found, { docChanged, state }) => (docChanged ? find(state) : found),
  });

  function join(state: EditorState): DecorationSet {
    const { doc, selection, readOnly } = state;
    const isEditing = state.field(hasFocus) && !readOnly;
    const paragraphs: [number, number][][] = [];
    for (const cut of state.field(breaks)) {
      const last = paragraphs.at(-1);
      if (last && doc.lineAt(last.at(-1)?.[1] ?? 0).to === cut[0]) last.push(cut);
      else paragraphs.push([cut]);
    }
    const isEdited = (cuts: [number, number][]) =>
      selection.main.to > doc.lineAt(cuts[0]?.[0] ?? 0).from &&
      selection.main.from <= doc.lineAt(cuts.at(-1)?.[1] ?? 0).to;
    const cuts = paragraphs.filter((cuts) => !(isEditing && isEdited(cuts))).flat();
    // The space after `//` stays, to part the two words.
    return Decoration.set(cuts.map(([from, to]) => JOINED.range(from, to - 1)));
  }

  return [
    hasFocus,
    breaks,
    EditorView.focusChangeEffect.of((_, isFocused) => setFocus.of(isFocused)),
    EditorView.decorations.compute([breaks, hasFocus, "selection", EditorState.readOnly], join),
  ];
}
