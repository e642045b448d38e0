// Buttons that each show the pane named by their `aria-controls`. Unlike real tabs, they leave the
// arrows to the player.
import { byId } from "./dom";

export class Tabs {
  current: string;
  private readonly buttons: HTMLElement[];

  constructor(
    id: string,
    private readonly onChange: (pane: string) => void,
  ) {
    this.buttons = [...byId(id).querySelectorAll<HTMLElement>("[aria-controls]")];
    this.current = this.buttons.map(paneOf)[0] ?? "";
    for (const tab of this.buttons) tab.addEventListener("click", () => this.show(paneOf(tab)));
  }

  show(pane: string): void {
    this.current = pane;
    for (const tab of this.buttons.filter((tab) => !tab.hidden)) {
      tab.setAttribute("aria-pressed", `${paneOf(tab) === pane}`);
      byId(paneOf(tab)).hidden = paneOf(tab) !== pane;
    }
    this.onChange(pane);
  }
}

const paneOf = (tab: HTMLElement): string => tab.getAttribute("aria-controls") ?? "";
