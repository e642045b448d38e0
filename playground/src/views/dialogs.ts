// What every dialog does: a button closes it, as does a click beside it.
import { byId } from "./dom";

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.querySelector(".close")?.addEventListener("click", () => dialog.close());
  // Not `click`, which also ends a selection that was dragged out of a field.
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
}

export function openDialog(id: string): void {
  closeDialogs();
  byId<HTMLDialogElement>(id).showModal();
}

export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export const hasOpenDialog = (): boolean => document.querySelector("dialog[open]") !== null;
