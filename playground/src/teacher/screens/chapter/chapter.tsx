// A chapter's text, beside what it gives.
import { isolateHistory } from "@codemirror/commands";
import type { EditorView } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { trusted } from "../../../core/load";
import { make, typeset } from "../../../views/dom";
import { baseName, folderOf } from "../../../work/paths";
import { MarkdownEditor } from "../../components/editors";
import { PickButton, Said } from "../../components/fields";
import { aloud, useAnswer } from "../../components/hooks";
import { useServices } from "../../services";
import { addFiles, readPicked } from "../../state/opening";
import type { Picked } from "../../state/picking";
import { INSERTS, type Insert, InsertDialog } from "./inserting";

const DELAY = 250;

export function ChapterEditor({ path, text }: { path: string; text: string }): JSX.Element {
  const { folder, core } = useServices();
  const view = useRef<EditorView>(null);
  const [insert, setInsert] = useState<Insert | null>(null);
  const { answer, refusal, isBusy } = useAnswer(
    () => core.ask("preview", { path }, folder.at(path)?.bytes),
    [folder.files.value],
    DELAY,
  );

  const write = (markdown: string, isInline = false) => {
    setInsert(null);
    if (view.current) insertIn(view.current, markdown, isInline);
    // The dialog first gives the focus back to its button.
    setTimeout(() => view.current?.focus());
  };
  const addImages = async (picked: Picked) => {
    const paths = addFiles(folder, (await readPicked(picked, core)).files, folderOf(path));
    write(paths.map((it) => `![Décrivez l'image](<${baseName(it)}>)`).join("\n\n"));
  };
  const goToLine = (line: number | null) => {
    const doc = view.current?.state.doc;
    if (!doc || !line) return;
    view.current?.dispatch({
      selection: { anchor: doc.line(Math.min(line, doc.lines)).from },
      scrollIntoView: true,
    });
    view.current?.focus();
  };
  return (
    <div class="chapter-editor">
      <div class="writing">
        <div class="bar" role="group" aria-label="Insérer">
          <span class="note">Insérer&nbsp;:</span>
          <button onClick={() => write("## Un titre")}>Titre</button>
          {INSERTS.map((kind) => (
            <button key={kind} onClick={() => setInsert(kind)}>
              {kind}
            </button>
          ))}
          <PickButton accept="image/*" onPick={(picked) => aloud(() => addImages(picked))}>
            Image
          </PickButton>
        </div>
        <MarkdownEditor text={text} view={view} onChange={(text) => folder.writeText(path, text)} />
        <div class="errors" role="status">
          <Said text={refusal} tone="bad" />
          {answer?.errors.map(([line, error]) => (
            <button key={error} class="said bad" onClick={() => goToLine(line)}>
              {typeset(error)}
            </button>
          ))}
        </div>
      </div>
      <Preview html={answer?.html ?? null} view={view} isBusy={isBusy} />
      {insert && (
        <InsertDialog
          kind={insert}
          chapter={path}
          onInsert={write}
          onClose={() => setInsert(null)}
        />
      )}
    </div>
  );
}

/** A block goes after the line of the cursor, and never inside a marked passage. */
function insertIn(view: EditorView, markdown: string, isInline: boolean): void {
  const { doc, selection } = view.state;
  const text = doc.toString();
  const passages = [...text.matchAll(/<!--\s*algo\s*:.*?<!--\s*\/algo\s*-->|^```.*?^```/gms)];
  const { head } = selection.main;
  const around = passages.find(({ index, 0: { length } }) => index < head && head < index + length);
  const cursor = around ? around.index + around[0].length : head;
  const from = isInline ? cursor : doc.lineAt(cursor).to;
  const gap = "\n".repeat(
    from && 2 - (/\n{0,2}$/.exec(text.slice(Math.max(0, from - 2), from))?.[0].length ?? 0),
  );
  const insert = isInline ? markdown : `${gap}${markdown}\n${from === doc.length ? "\n" : ""}`;
  view.dispatch({
    changes: { from, insert },
    annotations: isolateHistory.of("full"),
    selection: { anchor: from + insert.length },
    scrollIntoView: true,
  });
}

interface PreviewProps {
  /** With `null`, it stays as it was. */
  html: string | null;
  view: { current: EditorView | null };
  isBusy: boolean;
}

/** A tree of its own keeps its identifiers apart from those of the page's course. */
function Preview({ html, view, isBusy }: PreviewProps): JSX.Element {
  const pane = useRef<HTMLDivElement>(null);
  const [course] = useState(() => Object.assign(make("div", ""), { id: "course", inert: true }));
  useLayoutEffect(() => {
    const [element, editor] = [pane.current as HTMLElement, view.current?.scrollDOM as HTMLElement];
    const styles = [...document.head.querySelectorAll(":scope > style")].map((it) =>
      it.cloneNode(true),
    );
    element.attachShadow({ mode: "open" }).append(...styles, course);
    editor.addEventListener("scroll", () => {
      const share = editor.scrollTop / (editor.scrollHeight - editor.clientHeight);
      element.scrollTop = share * (element.scrollHeight - element.clientHeight);
    });
  }, []);
  useLayoutEffect(() => {
    if (html === null) return;
    // eslint-disable-next-line no-restricted-properties -- the core writes every tag of a chapter
    course.innerHTML = trusted("createHTML", html);
    const state = view.current?.state;
    const isAtEnd =
      state && view.current?.hasFocus && !state.sliceDoc(state.selection.main.head).trim();
    if (isAtEnd && pane.current) pane.current.scrollTop = pane.current.scrollHeight;
  }, [html]);
  return (
    <div
      ref={pane}
      class="preview"
      role="region"
      aria-label="Aperçu"
      tabIndex={0}
      aria-busy={isBusy}
    />
  );
}
