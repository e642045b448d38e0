// The end of a chapter, where a student saves all their work in one file, or takes it up again.
import { failureOf } from "../core/failure";
import { button, make, onEnter, typeset } from "../views/dom";
import { download } from "../work/download";
import { safeName } from "../work/paths";
import {
  type Keeping,
  type Task,
  type TaskWork,
  fromJson,
  isBegun,
  matches,
  workOn,
  restore,
  toJson,
} from "../work/student";

export interface Handing {
  keeping: Keeping;
  title: string;
  tasks: Task[];
  /** The work on each task, as the page shows it. */
  collect: () => TaskWork[];
  onRestore: () => void;
}

export function drawHanding({ keeping, title, tasks, collect, onRestore }: Handing): HTMLElement {
  const [name, status] = [make("input", ""), make("p", "note")];
  const picker = Object.assign(make("input", ""), { type: "file", hidden: true });
  const say = (text: string) => (status.textContent = typeset(text));
  const save = () => {
    const work = { name: name.value.trim(), title, tasks: collect() };
    if (!work.name) return void [say("Écrivez d'abord votre nom."), name.focus()];
    download(`${safeName(`${work.name} - ${title}`)}.travail`, `${toJson(work, 1)}\n`);
    const missing = work.tasks.filter((task) => !isBegun(task)).length;
    const lack = missing ? ` Il y manque ${missing} réponse${missing > 1 ? "s" : ""}.` : "";
    say(`Le fichier est dans vos téléchargements : donnez-le à votre professeur.${lack}`);
  };
  const open = async (file?: File) => {
    const work = fromJson((await file?.text()) ?? "");
    const found = matches(tasks, work.tasks, work.title === title);
    const take = () => {
      restore(keeping, found);
      name.value = `${work.name}`;
      say("Vos réponses sont de retour.");
      onRestore();
    };
    if (!found.length) say("Ce fichier n'a aucune réponse pour ce chapitre.");
    else if (!found.some(([task]) => isBegun(workOn(keeping, task)))) take();
    else {
      say(`Cette page a déjà des réponses. Prendre à leur place celles de ${work.name} ? `);
      status.append(button("Remplacer", take));
    }
  };
  picker.addEventListener("change", () => {
    void failureOf(() => open(picker.files?.[0])).then((failure) => {
      if (failure) say(failure.message);
      picker.value = "";
    });
  });
  onEnter(name, save);
  name.autocomplete = "off";
  status.setAttribute("role", "status");
  const tools = make(
    "div",
    "tools",
    make("label", "", "Prénom et nom", name),
    button("Rendre mon travail", save, "primary"),
    button("Reprendre un travail…", () => picker.click(), "link"),
    picker,
  );
  return make("div", "handing", tools, status);
}
