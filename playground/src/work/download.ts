// Hands the user a file.
import { make } from "../views/dom";
import { notify } from "../views/notice";

export function download(name: string, contents: BlobPart): void {
  // With a type of text, a phone would add its own extension.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  // Nothing tells a frame that it is forbidden to.
  if (window.origin === "null" && window !== top) {
    notify(
      "Si aucun fichier n'arrive, ce cadre l'interdit\u00a0: copiez le texte, ou partagez un lien.",
      true,
    );
  }
}
