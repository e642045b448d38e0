// Where the application is: it fills the page, lies folded away while the course is read or the
// teacher works, or is unfolded inside one of those.
import { attempt } from "../work/storage";
import { byId } from "./dom";

/** As the page was written, before any view has changed it. */
export const PAGE_TITLE = document.title;

const [application, course, teacher] = [byId("application"), byId("course"), byId("teacher")];
/** How far down the reader was, on leaving the course. */
let depth = 0;
let onFold: (() => void) | null = null;

export const isWorkshopShown = (): boolean => course.hidden && teacher.hidden;

/** Whether a key or a file is meant for the application, and not for the chapter around it. */
export const isForWorkshop = ({ target }: Event): boolean =>
  isWorkshopShown() || (target instanceof Node && application.contains(target));

export function showWorkshop(): void {
  fold();
  if (!course.hidden) depth = scrollY;
  course.hidden = teacher.hidden = true;
}

export function showTeacher(): void {
  if (teacher.hidden) showWorkshop();
  teacher.hidden = false;
}

/** As `showWorkshop`, so that the browser's « back » returns to the chapter. */
export function leaveCourse(): void {
  if (!isWorkshopShown()) {
    // The two addresses must differ, or going back would not be heard.
    attempt(() => history.replaceState(null, "", location.hash || "#cours"));
    attempt(() => history.pushState(null, "", location.href));
  }
  showWorkshop();
}

export function showCourse(): void {
  fold();
  teacher.hidden = true;
  if (!course.hidden) return;
  course.hidden = false;
  scrollTo(0, depth);
}

/** `folded` is called once the application has left that place. */
export function unfoldIn(place: HTMLElement, folded: () => void): void {
  fold();
  place.append(application);
  onFold = folded;
}

export function fold(): void {
  const folded = onFold;
  if (!folded) return;
  onFold = null;
  course.after(application);
  folded();
}
