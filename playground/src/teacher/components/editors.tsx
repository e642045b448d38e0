// The workshop, its editor and a text editor, as components. Each takes its text once.
import { defaultKeymap, historyKeymap } from "@codemirror/commands";
import {
  Decoration,
  EditorView,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Checked, Program } from "../../core/protocol";
import { CHECK_DELAY, Editor, basics } from "../../editor/editor";
import { partsIn } from "../../editor/parts";
import { fold, unfoldIn } from "../../views/stage";
import type { Address } from "../../work/address";
import type { Entry } from "../../work/workspace";
import { useServices } from "../services";

/** Hands an element to code that draws in it by itself. `start` returns what ends that. */
function usePlace(start: (place: HTMLElement) => () => void): RefObject<HTMLDivElement | null> {
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => start(place.current as HTMLElement), []);
  return place;
}

/** The props as they now are, for a listener that was made once. */
function useLatest<T>(props: T): { current: T } {
  return Object.assign(useRef(props), { current: props });
}

export function WorkshopPane({ entry, address }: { entry: Entry; address?: Address }): JSX.Element {
  const { workshop } = useServices();
  const place = usePlace((place) => {
    let isHere = true;
    unfoldIn(place, () => {
      isHere = false;
      workshop.rest();
    });
    workshop.receive(entry, address);
    return () => isHere && fold();
  });
  return <div ref={place} class={entry.guest?.save ? "guest" : "guest fixed"} />;
}

interface CodeProps {
  text: string;
  program: (text: string) => Program;
  onChange: (text: string) => void;
  onCheck: (checked: Checked | null) => void;
}

export function CodeEditor(props: CodeProps): JSX.Element {
  const [{ advisor, workshop }, latest] = [useServices(), useLatest(props)];
  const place = usePlace((place) => {
    let timer = 0;
    const check = () => {
      clearTimeout(timer);
      const checked = advisor.check(latest.current.program(editor.text));
      editor.showProblems(checked?.problems ?? []);
      latest.current.onCheck(checked);
    };
    const editor: Editor = new Editor(advisor, partsIn(place), {
      explain: workshop.explain,
      onChange: () => {
        latest.current.onChange(editor.text);
        clearTimeout(timer);
        timer = setTimeout(check, CHECK_DELAY);
      },
      onSettled: check,
      mend: () => advisor.mend(latest.current.program(editor.text)),
    });
    editor.load({ path: "", text: props.text, isData: false });
    check();
    return () => clearTimeout(timer);
  });
  return <div ref={place} class="listing" />;
}

const markers = new MatchDecorator({
  regexp: /<!--.*?-->/g,
  decoration: Decoration.mark({ class: "marker" }),
});

const shadedMarkers = ViewPlugin.define(
  (view) => ({
    decorations: markers.createDeco(view),
    update(update: ViewUpdate) {
      this.decorations = markers.updateDeco(update, this.decorations);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);

interface TextProps {
  text: string;
  onChange: (text: string) => void;
  view: { current: EditorView | null };
}

export function MarkdownEditor(props: TextProps): JSX.Element {
  const latest = useLatest(props);
  const place = usePlace((parent) => {
    const extensions = [
      basics("Texte du chapitre"),
      lineNumbers(),
      shadedMarkers,
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) latest.current.onChange(state.doc.toString());
      }),
    ];
    const view = new EditorView({ parent, doc: props.text, extensions });
    view.dispatch({ selection: { anchor: view.state.doc.length } });
    props.view.current = view;
    // A chapter that has only its title is there to be written.
    if (view.state.doc.lines <= 3) setTimeout(() => view.focus());
    return () => view.destroy();
  });
  return <div ref={place} class="editor markdown" />;
}
