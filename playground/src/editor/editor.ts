// The program's text, which is also where a run is watched.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import { codeFolding, foldEffect } from "@codemirror/language";
import { Compartment, EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Advisor } from "../core/advisor";
import type { Checked, Mended, Offer } from "../core/protocol";
import { button, reveal } from "../views/dom";
import type { MessageLinks } from "../views/message";
import { flowingComments } from "./comments";
import { hanging } from "./hanging";
import { colours, completeWord, completion, indentation } from "./language";
import { marks, setMarks } from "./marks";
import { hunks, showHunks } from "./mended";
import { type ProblemLinks, drawStrip, underline } from "./problems";

export interface EditorEvents extends MessageLinks {
  onChange: () => void;
  /** The text has changed all at once, so that no line is half typed. */
  onSettled: () => void;
  mend: () => Mended | null;
  onLineNumber?: (line: number) => void;
}

/** Long enough for a line that is being typed not to be called wrong. */
export const CHECK_DELAY = 600;

const PHRASES = { Completions: "Propositions", "Control character": "Caractère de contrôle" };

/** What both the editor and the REPL's field need. */
export const basics = (label: string): Extension => [
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  EditorState.phrases.of(PHRASES),
  // The core would count these as line ends, and the editor would not.
  EditorView.clipboardInputFilter.of((text) => text.replace(/[\u2028\u2029]/g, "\n")),
  history(),
];

/** The elements that an editor fills. */
export type EditorParts = Record<"text" | "signs" | "strip", HTMLElement>;

export class Editor {
  private readonly view = new EditorView();
  private readonly lock = new Compartment();
  private readonly left = new Map<string, EditorState>();
  /** What `left` will know the open file by. */
  private key = "";
  private problems: Checked["problems"] = [];
  /** The text that they are about. */
  private checked = this.view.state.doc;
  /** The line that was last asked to be in view. */
  private shown = 0;
  /** Until then, and after Escape, Tab goes on to the next control and changes nothing. */
  private hasStartedWork = false;

  constructor(
    private readonly advisor: Advisor,
    private readonly parts: EditorParts,
    private readonly events: EditorEvents,
  ) {
    parts.text.append(this.view.dom);
    for (const sign of parts.signs.querySelectorAll("button")) {
      // The phone's keyboard stays open.
      sign.addEventListener("mousedown", (event) => event.preventDefault());
      sign.addEventListener("click", () =>
        sign.matches(".undo") ? undo(this.view) : this.insert(sign.textContent),
      );
    }
    // A phone's keyboard, or the strip of problems, must not hide the line that is being typed.
    new ResizeObserver(() => {
      const { hasFocus, state } = this.view;
      if (hasFocus && !state.readOnly)
        this.scrollTo(state.doc.lineAt(state.selection.main.head).number);
    }).observe(parts.text);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Each file has a history of its own: undoing must not bring another one back. */
  load({ path, text, isData }: { path: string; text: string; isData: boolean }): void {
    this.left.set(this.key, this.view.state);
    this.key = `${isData} ${path}`;
    const earlier = this.left.get(this.key);
    const fresh = () => EditorState.create({ doc: text, extensions: this.extensions(isData) });
    this.view.setState(earlier?.doc.toString() === text ? earlier : fresh());
    this.setLocked(false);
    this.view.scrollDOM.scrollTop = 0;
  }

  /** As one change that can be undone. */
  retype(text: string): void {
    const changes = { from: 0, to: this.view.state.doc.length, insert: text };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.focus();
  }

  fold(runs: Checked["spoilers"]): void {
    const { doc } = this.view.state;
    const effects = runs
      .filter(([, last]) => last <= doc.lines)
      .map(([first, last]) => foldEffect.of({ from: doc.line(first).from, to: doc.line(last).to }));
    this.view.dispatch({ effects });
  }

  showProblems(problems: Checked["problems"]): void {
    [this.problems, this.checked] = [problems, this.view.state.doc];
    underline(this.view, problems, this.links());
    this.drawStrip();
  }

  setLocked(isLocked: boolean): void {
    const locks = [EditorState.readOnly.of(true), EditorView.editable.of(false)];
    const unmark = setMarks.of({ current: null, waiting: [] });
    const lock = this.lock.reconfigure(isLocked ? locks : []);
    this.view.dispatch({ effects: [lock, unmark, ...(isLocked ? [showHunks.of([])] : [])] });
  }

  /** `shown` is the line to keep in view. */
  mark(current: number | null, waiting: number[], shown: number | null): void {
    this.view.dispatch({ effects: setMarks.of({ current, waiting }) });
    if (shown) this.scrollTo(shown);
  }

  goToLine(number: number): void {
    const { doc } = this.view.state;
    const { from, text } = doc.line(Math.min(number, doc.lines));
    this.view.dispatch({ selection: { anchor: from + text.search(/\S|$/) } });
    this.scrollTo(number);
    this.focus();
  }

  focus(): void {
    this.view.focus();
  }

  /** By hand: CodeMirror would also scroll the page around a frame. */
  private scrollTo(number: number): void {
    const { view } = this;
    const scroll = () => {
      const { doc } = view.state;
      const { top, height } = view.lineBlockAt(doc.line(Math.min(number, doc.lines)).from);
      const { left } = view.scrollDOM.getBoundingClientRect();
      const box = new DOMRect(left, view.documentTop + top, 0, height);
      reveal(view.scrollDOM, { getBoundingClientRect: () => box }, 0.2);
    };
    scroll();
    // The height of a line that was out of view was only an estimate.
    requestAnimationFrame(() => requestAnimationFrame(() => this.shown === number && scroll()));
    this.shown = number;
  }

  private insert(text: string): void {
    this.view.dispatch(this.view.state.replaceSelection(text), { userEvent: "input" });
    this.focus();
  }

  private drawStrip(): void {
    const { doc, selection } = this.view.state;
    drawStrip(
      this.parts.strip,
      this.problems,
      doc.lineAt(selection.main.head).number,
      this.links(),
    );
  }

  private links(): ProblemLinks {
    const { explain } = this.events;
    return {
      explain,
      goToLine: (line) => this.goToLine(line),
      accept: (offer) => this.accept(offer),
      mendAll: () => this.mendAll(),
    };
  }

  /** Once the text has changed, the positions of an offer no longer hold. */
  private accept({ changes }: Offer): void {
    const { state } = this.view;
    if (state.readOnly || !state.doc.eq(this.checked)) return;
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.events.onSettled();
    this.focus();
  }

  private mendAll(): void {
    const mended = this.view.state.readOnly ? null : this.events.mend();
    if (!mended) return;
    this.retype(mended.text);
    this.view.dispatch({ effects: showHunks.of(mended.hunks) });
    this.goToLine(mended.hunks[0]?.line ?? 1);
    this.events.onSettled();
  }

  private extensions(isData: boolean): Extension {
    const { advisor, events } = this;
    const atWork = (command: (view: EditorView) => boolean) => (view: EditorView) =>
      this.hasStartedWork && command(view);
    return [
      this.lock.of([]),
      basics(isData ? "Données" : "Programme"),
      lineNumbers({
        domEventHandlers: {
          click({ state }, { from }) {
            events.onLineNumber?.(state.doc.lineAt(from).number);
            return true;
          },
        },
      }),
      codeFolding({
        preparePlaceholder: (state, { from, to }) => state.sliceDoc(from, to).includes("//@"),
        placeholderDOM(_, unfold, hasClaims) {
          const label = hasClaims ? "//@ réponses masquées" : "// énoncé";
          const placeholder = button(label, () => undefined, "folded");
          placeholder.addEventListener("click", unfold);
          return placeholder;
        },
      }),
      // In a chapter, the strip and the signs lie over the end of a long program.
      EditorView.scrollMargins.of(() => ({
        bottom: this.parts.strip.closest<HTMLElement>(".helpers")?.offsetHeight,
      })),
      marks,
      hunks,
      isData ? [] : [colours(advisor), completion(advisor), indentation(advisor), hanging],
      isData ? [] : flowingComments(advisor),
      EditorView.domEventObservers({
        keydown: ({ key }) => {
          if (key !== "Tab" && key !== "Shift") this.hasStartedWork = key !== "Escape";
        },
        mousedown: () => void (this.hasStartedWork = true),
        blur: () => void (this.hasStartedWork = false),
      }),
      keymap.of([
        {
          key: "Tab",
          run: atWork((view) => completeWord(view) || indentMore(view)),
          shift: atWork(indentLess),
        },
        // Ctrl-Enter runs the program.
        ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, selectionSet, transactions }) => {
        if (docChanged) events.onChange();
        else if (selectionSet) this.drawStrip();
        if (transactions.some((it) => it.isUserEvent("input.paste"))) events.onSettled();
      }),
    ];
  }
}
