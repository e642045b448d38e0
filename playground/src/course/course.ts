// Brings a chapter's blocks to life when it is first opened, and tells the student's progress.
import type { Block } from "../core/protocol";
import { button, byId, make, onClick } from "../views/dom";
import { notify } from "../views/notice";
import { workOn } from "../work/student";
import { Exercise } from "./exercise";
import { Figure } from "./figure";
import { drawHanding } from "./handing";
import { Question } from "./question";
import type { Reader } from "./reader";
import { CHANGE, type LiveBlock, type Services, partOf } from "./services";

const UNKEPT =
  "Ici, le navigateur ne garde pas vos réponses : elles seront perdues à la fermeture de la page.";

export class Course {
  private readonly live = new Map<HTMLElement, LiveBlock[]>();
  private hasToldLoss = false;

  constructor(
    private readonly reader: Reader,
    private readonly services: Services,
  ) {
    services.answers.onChange = (isKept) => {
      if (!isKept && !this.hasToldLoss) notify(UNKEPT, true);
      this.hasToldLoss ||= !isKept;
      this.drawProgress();
    };
    byId("open-course").hidden = !reader.articles.length;
    onClick("open-course", () => reader.resume());
    addEventListener("storage", () => this.refresh());
    byId("course").addEventListener(CHANGE, () => this.refresh());
  }

  open(): void {
    const { current } = this.reader;
    this.services.workshop.rest();
    if (current && !this.live.has(current)) {
      this.live.set(
        current,
        this.blocksOf(current).map((block) => this.start(...block)),
      );
      const enter = button("Atelier", () => this.services.workshop.enter(), "link");
      partOf(current, ".way").append(make("span", "progress"), enter);
      if (this.tasksOf(current).length)
        partOf(current, ".neighbours").before(this.handing(current));
    }
    this.refresh();
    this.reader.settle();
  }

  private start(element: HTMLElement, block: Block): LiveBlock {
    if (block.role === "figure") return new Figure(element, block, this.services);
    if (block.role === "question") return new Question(element, block, this.services);
    return new Exercise(element, block, this.services);
  }

  private handing(article: HTMLElement): HTMLElement {
    const live = this.live.get(article) ?? [];
    const tasks = this.blocksOf(article).flatMap(([, block], rank) =>
      "key" in block ? { ...block, easier: () => live[rank]?.easierPrograms?.() } : [],
    );
    const collect = () =>
      tasks.map((task) => {
        const work = workOn(this.services, task);
        return { ...work, programs: { ...task.easier(), ...work.programs } };
      });
    const title = article.getAttribute("aria-label") ?? "";
    return drawHanding({
      keeping: this.services,
      title,
      tasks,
      collect,
      onRestore: () => this.refresh(),
    });
  }

  private refresh(): void {
    const { current } = this.reader;
    for (const block of (current && this.live.get(current)) ?? []) block.refresh();
    this.drawProgress();
  }

  private blocksOf(article: HTMLElement): [HTMLElement, Block][] {
    const { blocks } = this.services.workspace.content;
    const elements = [...article.querySelectorAll<HTMLElement>("[data-block]")];
    return elements.map((element) => [element, blocks[Number(element.dataset.block)] as Block]);
  }

  private tasksOf(article: HTMLElement): [HTMLElement, key: string][] {
    return this.blocksOf(article).flatMap(([element, block]): [HTMLElement, string][] =>
      "key" in block ? [[element, block.key]] : [],
    );
  }

  private drawProgress(): void {
    const { current, articles } = this.reader;
    if (!current || !this.live.has(current)) return;
    for (const [element, key] of this.tasksOf(current)) {
      element.classList.toggle("solved", this.services.answers.get(key).isSolved === true);
    }
    const progress = this.tally(current);
    if (this.tasksOf(current).some(([, key]) => this.services.answers.has(key))) {
      progress.append(" · ", this.eraser(current));
    }
    partOf(current, ".way .progress").replaceWith(progress);

    for (const link of current.querySelectorAll(".contents li a")) {
      const chapter = articles.find(({ id }) => link.getAttribute("href") === `#${id}`);
      const item = link.closest("li");
      item?.querySelector(":scope > .progress")?.remove();
      if (chapter) item?.append(this.tally(chapter));
    }
  }

  private tally(article: HTMLElement): HTMLElement {
    const tasks = this.tasksOf(article);
    const solved = tasks.filter(([, key]) => this.services.answers.get(key).isSolved).length;
    const text = `${solved} réussi${solved > 1 ? "s" : ""} sur ${tasks.length}`;
    return make(
      "span",
      solved === tasks.length ? "progress whole" : "progress",
      tasks.length ? text : "",
    );
  }

  /** A browser may serve a whole class. The first click only asks. */
  private eraser(article: HTMLElement): HTMLElement {
    const { answers, workspace } = this.services;
    let isSure = false;
    const erase = () => {
      if (!isSure) {
        [isSure, control.textContent] = [true, "Effacer les réponses de ce chapitre\u00a0?"];
        return;
      }
      for (const [, block] of this.blocksOf(article)) {
        const entry = workspace.at(block.path);
        if (entry) workspace.setAside(entry);
        if ("key" in block) answers.erase(block.key);
      }
      this.refresh();
      notify("Les programmes que vous aviez écrits restent dans les fichiers de l'atelier.");
    };
    const control = button("Recommencer", erase, "link");
    return control;
  }
}
