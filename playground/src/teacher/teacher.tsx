// The teacher's side. Nothing of it starts until its address is asked for.
import { render } from "preact";
import { closeDialogs } from "../views/dialogs";
import { byId, onClick } from "../views/dom";
import { PAGE_TITLE, showTeacher } from "../views/stage";
import { takeAddress } from "../work/address";
import { App } from "./app";
import { HOME, parseRoute, route } from "./routes";
import { type Basics, type Services, ServicesContext, startServices } from "./services";

export class Teacher {
  private services: Promise<Services> | null = null;

  constructor(private readonly basics: Basics) {
    for (const way of document.querySelectorAll<HTMLElement>(".for-teachers")) way.hidden = false;
    onClick("teach", () => {
      closeDialogs();
      location.hash = HOME;
    });
  }

  /** Returns whether the address is one of its own. */
  follow(): boolean {
    route.value = parseRoute(location.hash);
    if (!route.value) return false;
    // The workshop must not write an address that it was still holding back.
    takeAddress();
    if (byId("teacher").hidden) this.basics.workshop.rest();
    showTeacher();
    document.title = `Enseigner · ${PAGE_TITLE}`;
    this.services ??= startServices(this.basics).then((services) => {
      const app = (
        <ServicesContext.Provider value={services}>
          <App />
        </ServicesContext.Provider>
      );
      render(app, byId("teacher"));
      return services;
    });
    return true;
  }
}
