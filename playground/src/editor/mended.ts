// What « Tout corriger » has changed, shown in the text until the next edit.
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Hunk } from "../core/protocol";
import { make } from "../views/dom";

export const showHunks = StateEffect.define<Hunk[]>();

const ADDED = Decoration.line({ class: "added" });

class Removed extends WidgetType {
  constructor(private readonly lines: string[]) {
    super();
  }

  /** A tap on it puts the cursor beside it. */
  override ignoreEvent(): boolean {
    return false;
  }

  toDOM(): HTMLElement {
    return make("del", "removed", this.lines.join("\n"));
  }
}

export const hunks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, docChanged, newDoc }) {
    const changed = effects.find((effect) => effect.is(showHunks))?.value;
    if (!changed) return docChanged ? Decoration.none : shown;
    const ranges = changed.flatMap(({ line, removed, added }) => {
      const isInside = line <= newDoc.lines;
      const widget = new Removed(removed);
      const old = Decoration.widget({ widget, block: true, side: isInside ? -1 : 1 });
      return [
        ...(removed.length ? [old.range(isInside ? newDoc.line(line).from : newDoc.length)] : []),
        ...added.map((_, rank) => ADDED.range(newDoc.line(line + rank).from)),
      ];
    });
    return Decoration.set(ranges, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
