// A word to the user that belongs to no pane.
import { byId, onClick, typeset } from "./dom";

const SHOWN_FOR = 7000;
let timer = 0;

onClick("notice-close", () => notify(""));

/** A warning stays until it is closed. */
export function notify(text: string, isWarning = false): void {
  clearTimeout(timer);
  byId("notice-text").textContent = typeset(text);
  byId("notice").classList.toggle("shown", text !== "");
  if (text && !isWarning) timer = setTimeout(() => notify(""), SHOWN_FOR);
}

export const lossOf = (path: string): string =>
  `Ici, le navigateur ne garde pas votre travail (« ${path} ») : sa mémoire est pleine, ou fermée à cette page. Avant de partir, prenez « Tout enregistrer », dans le menu « Fichier » de l'atelier.`;
