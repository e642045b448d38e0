// The « Fichier » menu: programs come from the disk, and leave as a file, a link or a page.
import type { Advisor } from "../core/advisor";
import type { Program } from "../core/protocol";
import type { Runner } from "../core/runner";
import { closeDialogs, openDialog } from "../views/dialogs";
import { button, byId, make, onClick, onEnter } from "../views/dom";
import { notify } from "../views/notice";
import { download } from "../work/download";
import { CONF, type Library, type Work, baseName, draft } from "../work/library";
import { attendAloud } from "./activity";

/** One byte more than the core takes of a program, so that it words the refusal. */
const MOST_BYTES = (8 << 20) + 1;

export interface Desk {
  library: Library;
  advisor: Advisor;
  runner: Runner;
  /** The page as it was loaded. */
  template: string;
  open: (work: Work) => void;
  change: (changes: Partial<Work>) => void;
  /** With the input and the budget of the fields. */
  program: () => Program;
  link: () => string;
  /** Changes the editor's text as typing does, so that it can be undone. */
  retype: (text: string) => void;
}

export class FileMenu {
  constructor(private readonly desk: Desk) {
    const { library } = desk;
    const actions: Record<string, () => unknown> = {
      new: () => desk.open(draft(library.freeName("programme.algo"), "")),
      open: () => byId("program-picker").click(),
      save: () => this.save(),
      attach: () => byId("data-picker").click(),
      share: () => this.share(),
      publish: () => this.publish(),
      format: () => this.format(),
    };
    for (const [id, action] of Object.entries(actions)) {
      onClick(id, () => {
        closeDialogs();
        return action();
      });
    }
    onClick("open-file-menu", () => this.show());
    onClick("copy-link", () => this.copyLink());
    const name = byId<HTMLInputElement>("name");
    name.addEventListener("change", () => this.rename(name.value.trim()));
    onEnter(name, closeDialogs);
    this.onPick("program-picker", (files) => this.open(files));
    this.onPick("data-picker", (files) => this.attach(files));

    // Before the editor, which would paste the file's bytes in whatever encoding.
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop") void this.open([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, true);
    addEventListener("keydown", (event) => {
      const action = { s: actions.save, o: actions.open }[event.key];
      if (!action || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      action();
    });
  }

  private show(): void {
    const { name, files } = this.desk.library.current;
    byId<HTMLInputElement>("name").value = baseName(name);
    const detach = (file: string) => {
      const others = Object.entries(files).filter(([other]) => other !== file);
      this.desk.change({ files: Object.fromEntries(others) });
      this.show();
    };
    const row = (file: string) =>
      make(
        "li",
        "",
        `${file} `,
        button("Retirer", () => detach(file), "link"),
      );
    byId("attached").replaceChildren(...Object.keys(files).map(row));
    openDialog("file-menu");
  }

  private rename(wanted: string): void {
    const { library } = this.desk;
    const name = /\.\w+$/.test(wanted) ? wanted : `${wanted}.algo`;
    if (wanted && name !== library.current.name) this.desk.change({ name: library.freeName(name) });
  }

  private onPick(id: string, action: (files: File[]) => Promise<void>): void {
    const picker = byId<HTMLInputElement>(id);
    picker.addEventListener("change", () => {
      // Emptied afterwards, so that the same file can be picked again.
      void action([...(picker.files ?? [])]).finally(() => (picker.value = ""));
    });
  }

  /** `null` once the user has been told why not. */
  private async read(file: File, isProgram: boolean): Promise<string | null> {
    const refuse = (reason: string) => notify(`«\u00a0${file.name}\u00a0»\u00a0: ${reason}`, true);
    if (!isProgram && file.size >= MOST_BYTES) return (refuse("Ce fichier dépasse 8 Mio."), null);
    const buffer = await file
      .slice(0, MOST_BYTES)
      .arrayBuffer()
      .catch(() => null);
    const decoded =
      buffer && this.desk.advisor.ask("decode", { bytes: [...new Uint8Array(buffer)], isProgram });
    if (!decoded) refuse("Ce fichier n'a pas pu être lu.");
    for (const { text, help } of decoded?.messages ?? []) refuse(`${text} ${help ?? ""}`);
    return decoded?.text ?? null;
  }

  private async open(files: File[]): Promise<void> {
    const { library } = this.desk;
    for (const file of files.filter(({ name }) => name !== CONF)) {
      const text = await this.read(file, true);
      if (text === null) continue;
      const same = library.own().find((kept) => kept.name === file.name && kept.text === text);
      this.desk.open(same ?? library.add(draft(file.name, text)));
    }
    await this.attach(files.filter(({ name }) => name === CONF));
  }

  private async attach(files: File[]): Promise<void> {
    for (const file of files) {
      const text = await this.read(file, false);
      if (text === null) continue;
      notify(
        file.name === CONF
          ? `Le programme suit les réglages de «\u00a0${CONF}\u00a0».`
          : /\.algo$/i.test(file.name)
            ? `Le programme peut écrire «\u00a0//@ inclure : ${file.name}\u00a0».`
            : `Le programme peut lire Lignes("${file.name}").`,
      );
      this.desk.change({ files: { ...this.desk.library.current.files, [file.name]: text } });
    }
  }

  private save(): void {
    const { name, text } = this.desk.library.current;
    download(baseName(name), text);
  }

  private format(): Promise<void> {
    const { library, runner, retype } = this.desk;
    const program = library.program();
    runner.stop();
    return attendAloud(async () => {
      const text = await runner.ask("format", program);
      if (program.text !== library.current.text) return;
      if (text === program.text) notify("Ce programme est déjà dans l'écriture du cours.");
      else retype(text);
    });
  }

  private share(): void {
    const field = byId<HTMLInputElement>("link");
    field.value = this.desk.link();
    byId("link-is-local").hidden = location.protocol.startsWith("http");
    byId("link-lacks-data").hidden = !this.desk.library.hasOwnData;
    byId("link-copied").textContent = "";
    openDialog("share-dialog");
    field.select();
  }

  private async copyLink(): Promise<void> {
    const field = byId<HTMLInputElement>("link");
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      byId("link-copied").textContent = "Le lien est copié.";
    } catch {
      byId("link-copied").textContent = "Le lien est sélectionné\u00a0: copiez-le avec Ctrl-C.";
    }
  }

  private async publish(): Promise<void> {
    const { advisor, runner, template } = this.desk;
    const program = this.desk.program();
    const figure = { ...program, name: baseName(program.name) };
    if (advisor.ask("check", figure)?.problems.some(([, message]) => message.isError)) {
      return notify(
        "Ce programme a une erreur\u00a0: corrigez-la avant d'en faire une page.",
        true,
      );
    }
    const request = { template, title: figure.name, figures: [figure], rules: figure.rules ?? {} };
    const name = figure.name.replace(/(\.\w+)?$/, ".html");
    runner.stop();
    await attendAloud(async () => download(name, await runner.ask("page", request)));
  }
}
