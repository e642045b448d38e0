// The teacher's addresses: `#prof/SCREEN/SUBJECT`.
import { signal } from "@preact/signals";
import { attempt } from "../work/storage";

export const HOME = "#prof";

export interface Route {
  screen: string;
  /** The path of a file, or the rank of a copy. */
  subject: string;
}

/** `null` while the teacher's side is not shown. */
export const route = signal<Route | null>(null);

export function parseRoute(hash: string): Route | null {
  const [home, screen = "", subject = ""] = hash.split("/");
  if (home !== HOME) return null;
  return { screen, subject: attempt(() => decodeURIComponent(subject)) ?? "" };
}

type Screen = "fichier" | "texte" | "verifier" | "corriger" | "copie";

export const addressOf = (screen: Screen, subject = ""): string =>
  `${HOME}/${screen}${subject && `/${encodeURIComponent(subject)}`}`;

export function go(address: string): void {
  location.hash = address;
}
