// Makes the page of a file or of the whole course: to look at, to download, or for a platform.
import { strFromU8 } from "fflate";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fromBase64, trusted } from "../../core/load";
import type { Published } from "../../core/protocol";
import { download } from "../../work/download";
import { stemOf } from "../../work/paths";
import { PREVIEW } from "../../work/storage";
import { type Services, useServices } from "../services";
import { Dialog } from "./dialog";
import { Said } from "./fields";
import { aloud, useAnswer } from "./hooks";

interface Props {
  /** `null` for the whole course. */
  path: string | null;
}

type DialogProps = Props & { onClose: () => void };

function publish(
  services: Services,
  path: string | null,
  isForPlatform = false,
): Promise<Published> {
  const { core, template, folder } = services;
  return core.ask("publish", { template, path, name: folder.heading.value.name, isForPlatform });
}

export function PublishButtons({ path }: Props): JSX.Element {
  const [open, setOpen] = useState<"view" | "publish" | null>(null);
  const onClose = () => setOpen(null);
  return (
    <>
      <button onClick={() => setOpen("view")}>Voir comme un élève</button>
      <button class="primary" onClick={() => setOpen("publish")}>
        {path ? "Publier…" : "Publier le cours…"}
      </button>
      {open === "view" && <StudentView path={path} onClose={onClose} />}
      {open === "publish" && <PublishDialog path={path} onClose={onClose} />}
    </>
  );
}

function PublishDialog({ path, onClose }: DialogProps): JSX.Element {
  const services = useServices();
  const { answer, refusal, isBusy } = useAnswer(() => publish(services, path), []);
  const [done, setDone] = useState("");
  const name = path ? stemOf(path) : services.folder.heading.value.name;
  const save = (file: string, { file: bytes }: Published, advice: string) => {
    download(file, fromBase64(bytes));
    setDone(`« ${file} » est dans vos téléchargements. ${advice}`);
  };
  const savePackage = async () => {
    const advice = "Dans Moodle, ajoutez une activité « Paquetage SCORM », et déposez-le.";
    save(`${name} (SCORM).zip`, await publish(services, path, true), advice);
  };
  const advice = "Donnez ce fichier aux élèves : par l'ENT, sur une clé ou sur un site.";
  const isChapter = !path?.endsWith(".algo");
  const caution = isChapter
    ? " Si vous ramassez leur travail, corrigez-le avant de retoucher les questions."
    : "";
  return (
    <Dialog title={`Publier « ${name} »`} onClose={onClose}>
      <div aria-busy={isBusy}>
        {isBusy && <p>La page se prépare…</p>}
        <Said text={refusal} tone="bad" />
        {answer && (
          <>
            <p>
              <b>{answer.tally}.</b> La page est un seul fichier, qui marche sans connexion.
            </p>
            {answer.remarks.map((remark) => (
              <Said key={remark} text={remark} />
            ))}
            <p>
              <button
                class="primary"
                onClick={() => save(`${name}.html`, answer, advice + caution)}
              >
                Télécharger la page
              </button>
            </p>
            {answer.hasScore && (
              <>
                <p>
                  <button onClick={() => aloud(savePackage)}>Télécharger un paquet SCORM</button>
                </p>
                <p class="note">
                  Avec un paquet, une plateforme comme Moodle garde le travail et reçoit un score.
                  C'est le navigateur de l'élève qui le calcule&nbsp;: il sert à s'entraîner, pas à
                  noter.
                </p>
              </>
            )}
          </>
        )}
        <div role="status">
          <Said text={done} tone="good" />
        </div>
      </div>
    </Dialog>
  );
}

function StudentView({ path, onClose }: DialogProps): JSX.Element {
  const services = useServices();
  const { answer, refusal } = useAnswer(() => publish(services, path), []);
  const frame = useRef<HTMLIFrameElement>(null);
  useLayoutEffect(() => {
    if (!answer || !frame.current) return;
    frame.current.srcdoc = trusted("createHTML", strFromU8(fromBase64(answer.file)));
  }, [answer]);
  return (
    <Dialog title="Ce que voit un élève" class={refusal ? "" : "student-view"} onClose={onClose}>
      <Said text={refusal} tone="bad" />
      {answer && (
        <iframe
          ref={frame}
          name={PREVIEW}
          title="Page de l'élève"
          sandbox="allow-scripts allow-downloads"
        />
      )}
    </Dialog>
  );
}
