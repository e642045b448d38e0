// The « Fichier » menu: work comes from the disk, and leaves as a file, a link or a page.
import { fromBase64 } from "../core/load";
import type { Runner } from "../core/runner";
import { closeDialogs, openDialog } from "../views/dialogs";
import { byId, onClick, onEnter } from "../views/dom";
import { notify } from "../views/notice";
import { isWorkshopShown } from "../views/stage";
import { pack } from "../work/backup";
import { download } from "../work/download";
import { exerciseOf } from "../work/exercises";
import { baseName, cleanPath, safeName, stemOf } from "../work/paths";
import { type Entry, governs } from "../work/workspace";
import { attendAloud } from "./activity";
import { freshStart } from "./banner";
import type { Host } from "./host";
import { importFiles } from "./importing";

/** Enough of a text to tell a program from data. */
const SAMPLE = 60_000;
/** How many of an archive's files a notice names. */
const NAMED = 5;

export class FileMenu {
  /** `reader` only decodes files, so that no run is stopped for one. `template` is the page. */
  constructor(
    private readonly host: Host,
    reader: Runner,
    private readonly template: string,
  ) {
    const picker = byId<HTMLInputElement>("picker");
    const actions = {
      new: host.create,
      restart: () => freshStart(host)?.[1](),
      open: () => picker.click(),
      save: () => download(baseName(host.current().path), host.current().text),
      "save-all": () => this.saveAll(host.workspace.entries()),
      "save-everywhere": () =>
        this.saveAll([...host.workspace.entries(), ...host.workspace.elsewhere()]),
      share: () => this.share(),
      publish: () => this.offerToPublish(),
      "publish-exercise": () => this.publish(true),
      "publish-figure": () => this.publish(false),
      format: () => this.format(),
    };
    for (const [id, action] of Object.entries(actions)) {
      onClick(id, () => {
        closeDialogs();
        return action();
      });
    }
    onClick("open-file-menu", () => this.show());
    onClick("open-handing", () => openDialog("handing"));
    onClick("hand-in", () => this.handIn());
    onEnter(byId("student"), () => this.handIn());
    onClick("copy-link", () => this.copyLink());
    const name = byId<HTMLInputElement>("name");
    name.addEventListener("change", () => this.rename(name.value.trim()));
    onEnter(name, closeDialogs);
    picker.addEventListener("change", () => {
      // Emptied afterwards, so that the same file can be picked again.
      void importFiles(host, reader, [...(picker.files ?? [])]).finally(() => (picker.value = ""));
    });

    // Before the editor, which would paste the file's bytes in whatever encoding.
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "drop" && isWorkshopShown())
        void importFiles(host, reader, [...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag, true);
    addEventListener("keydown", (event) => {
      const action = { s: actions.save, o: actions.open }[event.key];
      if (!action || !isWorkshopShown() || !(event.ctrlKey || event.metaKey) || event.altKey)
        return;
      event.preventDefault();
      action();
    });
  }

  private show(): void {
    byId<HTMLInputElement>("name").value = this.host.current().path;
    const [label] = freshStart(this.host) ?? [];
    byId("restart-item").hidden = !label;
    byId("restart-label").textContent = label ?? "";
    byId("save-everywhere-item").hidden = !this.host.workspace.elsewhere().length;
    openDialog("file-menu");
  }

  private rename(wanted: string): void {
    const { workspace, advisor, current, open } = this.host;
    const name = cleanPath(wanted).replace(/(\.[a-z]\w*)?$/i, (extension) => extension || ".algo");
    if (!wanted || name === current().path) return;
    const isProgram = advisor.ask("isProgram", { name, text: current().text.slice(0, SAMPLE) });
    open(workspace.rename(current(), name, isProgram === false));
    const { path } = current();
    if (path !== name) notify(`« ${name} » existe déjà : ce fichier s'appelle « ${path} ».`);
  }

  /** A copy is known by the name of its file. */
  private handIn(): void {
    const field = byId<HTMLInputElement>("student");
    if (!safeName(field.value)) return field.focus();
    const { workspace, current } = this.host;
    const exercise = stemOf(exerciseOf(workspace, current())?.path ?? current().path);
    const name = `${safeName(field.value)} (${exercise}).algo`;
    closeDialogs();
    notify(`« ${name} » est dans vos téléchargements : donnez-le à votre professeur.`);
    download(name, current().text);
  }

  private saveAll(entries: Entry[]): void {
    const files = entries.flatMap(({ kept, path }) => (kept ? { ...kept, path } : []));
    if (!files.length) return notify("Vous n'avez encore aucun fichier à vous dans cette page.");
    const names = files.slice(0, NAMED).map(({ path }) => `« ${baseName(path)} »`);
    const rest = files.length > NAMED ? `… (${files.length} fichiers en tout)` : ".";
    notify(`L'archive contient ${names.join(", ")}${rest}`);
    download(
      `algo ${new Date().toLocaleDateString("fr-CA")}.zip`,
      pack(this.host.workspace, files),
    );
  }

  private format(): Promise<void> {
    const { workspace, runner, current, retype } = this.host;
    const program = workspace.program(current());
    runner.stop();
    return attendAloud(async () => {
      const text = await runner.ask("format", program);
      if (program.text !== current().text) return;
      if (text === program.text) notify("Ce programme est déjà dans l'écriture du cours.");
      else retype(text);
    });
  }

  private share(): void {
    const { workspace, advisor, current, link } = this.host;
    const { path, text } = current();
    const checked = advisor.check(workspace.program(current()));
    const isNeeded = (other: string) =>
      checked?.includes.includes(other) ||
      text.includes(`${baseName(other)}"`) ||
      governs(other, path);
    const own = workspace.entries().filter((other) => other.kept && other.path !== path);
    const field = byId<HTMLInputElement>("link");
    field.value = link();
    byId("link-is-local").hidden = location.protocol.startsWith("http");
    byId("link-lacks-files").hidden = !own.some((other) => isNeeded(other.path));
    byId("link-has-solution").hidden = !checked?.isModel;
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

  /** A program whose claims could mark a class may be a solution, which only its author knows. */
  private async offerToPublish(): Promise<void> {
    const checked = this.host.advisor.check(this.host.program());
    if (checked?.problems.some(([, message]) => message.isError)) {
      notify("Ce programme a une erreur : corrigez-la avant d'en faire une page.", true);
    } else if (checked?.couldBeModel && !checked.isModel) openDialog("publish-dialog");
    else await this.publish(false);
  }

  private async publish(isExercise: boolean): Promise<void> {
    const [{ template, host }, program] = [this, this.host.program()];
    const name = baseName(program.name);
    host.runner.stop();
    await attendAloud(async () => {
      const { file, remarks } = await host.runner.ask("page", {
        template,
        name,
        program,
        isExercise,
      });
      notify(remarks.join(" "), true);
      download(name.replace(/(\.\w+)?$/, ".html"), fromBase64(file));
    });
  }
}
