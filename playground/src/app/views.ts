// The player's menu, which chooses how each variable is drawn, and whether the code is.
import type { Scene, ViewKind } from "../core/protocol";
import { openDialog } from "../views/dialogs";
import { byId, make, onClick } from "../views/dom";
import { isContainer } from "../views/values";

const KINDS: Record<ViewKind, string> = {
  plain: "cases",
  bars: "barres",
  towers: "tours",
  graph: "graphe",
  grid: "grille",
};

export class ViewMenu {
  /** What the program's directives ask for. */
  given = new Map<string, ViewKind>();
  /** What the user prefers. It lasts from run to run, until another program is open. */
  readonly chosen = new Map<string, ViewKind>();
  private readonly hidesCode = byId<HTMLInputElement>("hide-code");

  constructor(
    scene: () => Scene | null,
    private readonly onChange: () => void,
  ) {
    onClick("open-views", () => this.open(scene()));
    this.hidesCode.addEventListener("change", () => this.showCode(!this.hidesCode.checked));
  }

  get hasViews(): boolean {
    return [...new Map([...this.given, ...this.chosen]).values()].some((it) => it !== "plain");
  }

  reset(): void {
    this.chosen.clear();
    this.showCode(true);
  }

  private showCode(isShown: boolean): void {
    this.hidesCode.checked = !isShown;
    document.body.classList.toggle("hides-code", !isShown);
  }

  private open(scene: Scene | null): void {
    const variables = [...(scene?.frames.flatMap((it) => it.variables) ?? [])];
    const containers = [...variables, ...(scene?.constants ?? [])].filter(({ value }) =>
      isContainer(value),
    );
    const names = new Set([...this.given.keys(), ...containers.map(({ name }) => name)]);
    const none = "Avancez jusqu'à ce qu'un tableau ou un dictionnaire existe.";
    const rows = [...names].map((name) => this.drawRow(name));
    byId("views-list").replaceChildren(...(rows.length ? rows : [make("p", "note", none)]));
    openDialog("views");
  }

  private drawRow(name: string): HTMLElement {
    const options = Object.entries(KINDS).map(([kind, label]) => new Option(label, kind));
    const list = make("select", "", ...options);
    list.value = this.chosen.get(name) ?? this.given.get(name) ?? "plain";
    list.addEventListener("change", () => {
      this.chosen.set(name, list.value as ViewKind);
      this.onChange();
    });
    return make("label", "row", make("code", "", name), list);
  }
}
