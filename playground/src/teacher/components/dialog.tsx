// A dialog that is open for as long as it is drawn.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { typeset } from "../../views/dom";

interface Props {
  title: string;
  onClose: () => void;
  class?: string;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children, class: kind }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>(".body :is(input, select, textarea, .primary)")?.focus();
    // Closing gives the focus back.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={dialog} class={kind} aria-label={title} onClose={onClose}>
      <div class="sheet">
        <div class="top">
          <h2>{typeset(title)}</h2>
          <button class="close" aria-label="Fermer" onClick={onClose}>
            ×
          </button>
        </div>
        <div class="body">{children}</div>
      </div>
    </dialog>
  );
}
