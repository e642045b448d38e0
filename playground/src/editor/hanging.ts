// A long line wraps under its own indentation, so that a phone still shows the program's shape.
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const DEEPEST = 18;
/** With more, this would slow each key. */
const MOST_LINES = 10_000;

export const hanging = EditorView.decorations.compute(["doc"], ({ doc }): DecorationSet => {
  if (doc.lines > MOST_LINES) return Decoration.none;
  const ranges = [];
  let from = 0;
  for (const text of doc.iterLines()) {
    // A tab is measured from the edge, which the hanging would move.
    const [margin = "", comment] = /^ *(?=(\/\/ )?)/.exec(text) ?? [];
    const columns = text.includes("\t") ? 0 : Math.min(margin.length + (comment ? 3 : 2), DEEPEST);
    ranges.push(Decoration.line({ attributes: { style: `--hang:${columns}` } }).range(from));
    from += text.length + 1;
  }
  return Decoration.set(ranges);
});
