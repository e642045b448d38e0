// Marks a class: what was asked, what was handed in, the teacher's decisions, and the marks.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { fromBase64 } from "../../../core/load";
import type { Deliverable, Results } from "../../../core/protocol";
import { notify } from "../../../views/notice";
import { download } from "../../../work/download";
import { stemOf } from "../../../work/paths";
import { PickButton, Said, Select } from "../../components/fields";
import { aloud } from "../../components/hooks";
import { HOME, addressOf } from "../../routes";
import { useServices } from "../../services";
import { CONTENTS } from "../../state/folder";
import type { Picked } from "../../state/picking";
import { Grid } from "./grid";

export function MarkingScreen(): JSX.Element {
  const { folder, marking } = useServices();
  const { path, handed, roster, rows, results, failure, isRunning } = marking;
  // A figure's claims can mark a class too.
  const subjects = [
    folder.having("exercise"),
    folder.having("chapter"),
    folder.having("figure").filter(({ text }) => /\/\/@ *(vérifie|réponse)/.test(text ?? "")),
  ]
    .flat()
    .filter(({ path }) => path !== CONTENTS);
  const isChosen = subjects.some((it) => it.path === path.value);
  useEffect(() => {
    const [only, other] = folder
      .having("exercise", "chapter")
      .filter(({ path }) => path !== CONTENTS);
    if (!isChosen && only && !other) marking.choose(only.path);
    else marking.refresh();
  }, [folder.files.value]);

  if (!subjects.length) {
    return (
      <div class="column">
        <h1>Corriger des copies</h1>
        <p>
          Il faut d'abord l'exercice, avec son corrigé&nbsp;: créez-le ou ouvrez-le dans{" "}
          <a href={HOME}>Mon cours</a>.
        </p>
      </div>
    );
  }
  const options = subjects.map(({ path, summary }): [string, string] => [
    path,
    summary ? `${path} – ${summary.slice(0, 60)}` : path,
  ]);
  const onPick = (picked: Picked) => void marking.add(picked);
  return (
    <div class="column wide" aria-busy={isRunning.value}>
      <div class="bar">
        <h1>Corriger des copies</h1>
        <Select
          label="L'exercice ou le chapitre"
          value={isChosen ? path.value : ""}
          options={isChosen ? options : [["", "À choisir…"], ...options]}
          onChange={(path) => marking.choose(path)}
        />
      </div>
      <div class={handed.value.size ? "bar" : "bar drop"}>
        {!handed.value.size && (
          <p>
            Déposez ici les fichiers des élèves, leur dossier, ou l'archive de Moodle. Ils ne sont
            pas gardés après la fermeture de la page.
          </p>
        )}
        <PickButton class={handed.value.size ? "" : "primary"} onPick={onPick}>
          Ajouter des copies ou un .zip…
        </PickButton>
        <PickButton onPick={onPick} isFolder>
          Ajouter un dossier…
        </PickButton>
        {handed.value.size > 0 && (
          <button onClick={() => marking.clear()}>Retirer les copies</button>
        )}
      </div>
      <div role="status">
        {handed.value.size > 0 && !isChosen && (
          <Said
            text="Choisissez l'exercice ou le chapitre auquel répondent ces copies."
            tone="bad"
          />
        )}
        <Said text={failure.value} tone="bad" />
        {results.value && (
          <Said
            text={results.value.rows.length ? results.value.summary : "Il n'y a là aucune copie."}
            tone="summary"
          />
        )}
      </div>
      {failure.value && (
        <button onClick={() => void marking.start()}>Relancer la correction</button>
      )}
      {isRunning.value && (
        <div class="bar">
          <progress
            aria-label="Correction"
            max={roster.value?.students.length}
            value={roster.value ? rows.value.length : undefined}
          />
          <span>{roster.value && `${rows.value.length} sur ${roster.value.students.length}`}</span>
          <button onClick={() => marking.stop()}>Arrêter</button>
        </div>
      )}
      {results.value && results.value.rows.length > 0 && (
        <>
          <Downloads hasDoubts={results.value.questions.length > 0} />
          <Questions results={results.value} />
        </>
      )}
      {roster.value && (
        <Grid
          roster={roster.value}
          rows={results.value?.rows ?? rows.value}
          isWhole={results.value !== null}
        />
      )}
      {results.value && results.value.failures.length > 0 && <h2>Échecs les plus fréquents</h2>}
      {[...(results.value?.failures ?? []), ...(roster.value?.remarks ?? [])].map((text) => (
        <Said key={text} text={text} />
      ))}
    </div>
  );
}

function Questions({ results: { questions, rows } }: { results: Results }): JSX.Element {
  const { marking } = useServices();
  return (
    <>
      {questions.map(([heading, points]) => (
        <div key={points[0]?.key} class="finding doubts" role="group" aria-label={heading}>
          <h2>
            {heading} <small>Votre réponse vaut pour toute la classe.</small>
          </h2>
          {points.map(({ key, text, rows: [first = 0] }) => (
            <div key={key} class="bar">
              <Said text={text} />
              <a href={addressOf("copie", `${first}`)} title={rows[first]?.student}>
                Voir
              </a>
              <button onClick={() => void marking.decide(key, true)}>Accepter</button>
              <button onClick={() => void marking.decide(key, false)}>Refuser</button>
            </div>
          ))}
        </div>
      ))}
      {marking.undone.value.length > 0 && (
        <p>
          <button class="link" onClick={() => marking.undo()}>
            Annuler ma dernière décision
          </button>
        </p>
      )}
    </>
  );
}

function Downloads({ hasDoubts }: { hasDoubts: boolean }): JSX.Element {
  const { marking } = useServices();
  const stem = stemOf(marking.path.value);
  const deliver = (what: Deliverable, name: string, given?: Blob) =>
    aloud(async () => {
      const { file, remarks } = await marking.core.ask("deliver", what, given);
      download(name, fromBase64(file));
      if (hasDoubts && !given)
        remarks.push("Les copies qui restent à relire n'y ont pas de note sur 20.");
      notify(
        [`« ${name} » est dans vos téléchargements.`, ...remarks].join(" "),
        given !== undefined,
      );
    });
  const fill = ([first]: Picked) =>
    first && deliver("worksheet", `${stemOf(first[0])}-rempli.csv`, first[1]);
  return (
    <div class="bar">
      <button class="primary" onClick={() => deliver("sheet", `notes ${stem}.csv`)}>
        Télécharger les notes
      </button>
      <button onClick={() => deliver("feedback", `retours ${stem}.zip`)}>
        Télécharger les retours aux élèves
      </button>
      <PickButton accept=".csv" onPick={fill}>
        Remplir le formulaire de Moodle…
      </PickButton>
      <span class="note">
        Une note se retouche dans le tableau téléchargé, et un retour dans son fichier.
      </span>
    </div>
  );
}
