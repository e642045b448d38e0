// One file of the course, in the editor that suits it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { WorkshopPane } from "../components/editors";
import { PublishButtons } from "../components/publishing";
import { HOME, addressOf, go } from "../routes";
import { useServices } from "../services";
import type { CourseFile } from "../state/folder";
import { ChapterEditor } from "./chapter/chapter";
import { ExerciseForm } from "./exercise/exercise";

export function FileScreen({ file, asText }: { file: CourseFile; asText: boolean }): JSX.Element {
  const { folder, advisor, marking } = useServices();
  // An edit may change the file's role, but not the editor that it is typed in.
  const [{ path, role, text }] = useState({ ...file, text: file.text ?? "" });
  const [form] = useState(() =>
    role === "exercise" && !asText ? advisor.ask("readForm", folder.program(path, text)) : null,
  );
  const guest = {
    program: (text: string) => folder.program(path, text),
    save: (text: string) => folder.writeText(path, text),
  };
  const mark = () => {
    marking.choose(path);
    go(addressOf("corriger"));
  };
  return (
    <>
      <div class="bar file-bar">
        <a href={HOME} aria-label="Revenir au cours" title="Revenir au cours">
          ←
        </a>
        <h1>{path}</h1>
        {form && <a href={addressOf("texte", path)}>Voir le fichier</a>}
        {asText && file.role === "exercise" && (
          <a href={addressOf("fichier", path)}>Voir le formulaire</a>
        )}
        <span class="spacer" />
        {file.role === "exercise" && <button onClick={mark}>Corriger des copies</button>}
        {role !== "other" && <PublishButtons path={path} />}
      </div>
      {role === "chapter" ? (
        <ChapterEditor path={path} text={text} />
      ) : form ? (
        <ExerciseForm path={path} initial={form} />
      ) : (
        <WorkshopPane entry={{ path, text, isData: role === "other", guest }} />
      )}
    </>
  );
}
