// The frame of the teacher's side, and the screen that the address names.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Failure } from "../core/failure";
import { notify } from "../views/notice";
import { aloud } from "./components/hooks";
import { HOME, type Route, addressOf, go, route } from "./routes";
import { CourseScreen } from "./screens/course/course";
import { ReplaceDialog } from "./screens/course/dialogs";
import { FileScreen } from "./screens/file";
import { CopyScreen } from "./screens/marking/copy";
import { MarkingScreen } from "./screens/marking/marking";
import { VerifyScreen } from "./screens/verify";
import { useServices } from "./services";
import { type Opened, addFiles, readPicked } from "./state/opening";
import { type Picked, fromDrop } from "./state/picking";

const TABS: [label: string, address: string, screens: string[]][] = [
  ["Mon cours", HOME, ["", "fichier", "texte"]],
  ["Vérifier", addressOf("verifier"), ["verifier"]],
  ["Corriger", addressOf("corriger"), ["corriger", "copie"]],
];

export function App(): JSX.Element | null {
  const { folder, core, marking, workshop } = useServices();
  /** A course that waits to take the place of the open one. */
  const [waiting, setWaiting] = useState<Opened | null>(null);

  const open = async (picked: Picked) => {
    const opened = await readPicked(picked, core);
    if (!opened.files.size) throw new Failure("refusal", "Il n'y a là aucun fichier.");
    if (!opened.name) {
      const paths = addFiles(folder, opened.files).map((path) => `« ${path} »`);
      notify(
        `Le cours contient maintenant ${paths.length > 3 ? `ces ${paths.length} fichiers` : paths.join(", ")}.`,
      );
    } else if (folder.files.value.size) setWaiting(opened);
    else folder.replace(opened.files, opened.name);
    go(HOME);
  };
  useEffect(() => {
    const onDrop = ({ dataTransfer }: DragEvent) => {
      if (!route.value || !dataTransfer?.types.includes("Files")) return;
      const isCopies = /corriger|copie/.test(route.value.screen);
      const dropped = fromDrop(dataTransfer);
      aloud(async () => (isCopies ? marking.add(await dropped) : open(await dropped)));
    };
    // The workshop keeps a drop from going any further than the window.
    addEventListener("drop", onDrop, true);
    return () => removeEventListener("drop", onDrop, true);
  }, []);

  // A message is about the screen that gave it.
  useEffect(() => () => notify(""), [route.value?.screen, route.value?.subject]);

  if (!route.value) return null;
  const { screen, subject } = route.value;
  return (
    <>
      <div class="masthead" role="banner">
        <nav aria-label="Enseigner">
          {TABS.map(([label, address, screens]) => (
            <a
              key={label}
              href={address}
              aria-current={screens.includes(screen) ? "page" : undefined}
            >
              {label}
            </a>
          ))}
        </nav>
        <button class="link" onClick={() => workshop.openManual("enseigner")}>
          Aide
        </button>
        <a href="#" title="Revenir à l'atelier des élèves">
          Atelier
        </a>
      </div>
      {folder.isUnkept.value && (
        <p class="banner" role="status">
          Ce navigateur ne garde pas votre cours&nbsp;: enregistrez-le avant de partir.
        </p>
      )}
      <div key={screen + subject} class="stage" role="main">
        <Screen route={route.value} onPick={(picked) => aloud(() => open(picked))} />
      </div>
      {waiting && <ReplaceDialog opened={waiting} onClose={() => setWaiting(null)} />}
    </>
  );
}

interface ScreenProps {
  route: Route;
  onPick: (picked: Picked) => void;
}

function Screen({ route: { screen, subject }, onPick }: ScreenProps): JSX.Element {
  const { folder, marking } = useServices();
  const file = /fichier|texte/.test(screen) && folder.at(subject);
  const row = screen === "copie" && marking.results.value?.rows[Number(subject)];
  if (file) {
    const key = [screen, subject, folder.outsideChanges.value].join();
    return <FileScreen key={key} file={file} asText={screen === "texte"} />;
  }
  if (row) return <CopyScreen key={row.file} row={row} rank={Number(subject)} />;
  if (/corriger|copie/.test(screen)) return <MarkingScreen />;
  return screen === "verifier" ? <VerifyScreen /> : <CourseScreen onPick={onPick} />;
}
