// The line that is running, and those that wait for a call.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export const setMarks = StateEffect.define<{ current: number | null; waiting: number[] }>();

const CURRENT = Decoration.line({ class: "running", attributes: { "aria-current": "step" } });
const WAITING = Decoration.line({ class: "waiting" });

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marked, { effects, docChanged, newDoc }) {
    const lines = effects.find((effect) => effect.is(setMarks))?.value;
    if (!lines) return docChanged ? Decoration.none : marked;
    const all = [...new Set([...lines.waiting, lines.current ?? 0])];
    const ranges = all
      .filter((line) => line >= 1 && line <= newDoc.lines)
      .map((line) => (line === lines.current ? CURRENT : WAITING).range(newDoc.line(line).from));
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
