// What `algo test` sees of the course, with each change to accept.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { failureOf } from "../../core/failure";
import { fromBase64 } from "../../core/load";
import type { Pair, Report } from "../../core/protocol";
import { Said } from "../components/fields";
import { addressOf } from "../routes";
import { useServices } from "../services";
import type { Bytes } from "../state/database";

export function VerifyScreen(): JSX.Element {
  const { folder, core } = useServices();
  const [{ reports, done }, setProgress] = useState({
    reports: new Map<string, Report | null>(),
    done: 0,
  });
  const files = folder.files.value;
  const paths = [
    folder.having("figure", "exercise"),
    folder.having("chapter"),
    folder.having("snapshot"),
  ]
    .flat()
    .map(({ path }) => path);

  useEffect(() => {
    let isCurrent = true;
    const verifyAll = async () => {
      for (const [rank, path] of paths.entries()) {
        let report: Report | null = null;
        const failure = await failureOf(
          async () => void (report = await core.ask("verify", { path })),
        );
        if (!isCurrent) return;
        if (failure)
          report = {
            path,
            label: "erreur",
            passes: false,
            isNew: false,
            details: [failure.message],
            offer: null,
          };
        setProgress(({ reports }) => ({
          reports: new Map(reports).set(path, report),
          done: rank + 1,
        }));
      }
    };
    setProgress(({ reports }) => ({ reports, done: 0 }));
    void verifyAll();
    return () => (isCurrent = false);
  }, [files]);

  const all = paths.flatMap((path) => reports.get(path) ?? []);
  // The snapshot that a renamed figure takes back has not lost its figure.
  const claimed = new Set(all.flatMap(({ offer }) => (offer?.written && offer.removed) ?? []));
  const failing = all.filter(({ passes, isNew, path }) => !passes && !isNew && !claimed.has(path));
  const [fresh, passing] = [all.filter(({ isNew }) => isNew), all.filter(({ passes }) => passes)];
  const accept = (accepted: Report[]) => {
    const changes = accepted.flatMap(({ offer }): [string, Bytes | null][] => [
      ...(offer?.removed ? [[offer.removed, null] as [string, null]] : []),
      ...(offer?.written
        ? [[offer.written[0], fromBase64(offer.written[1])] as [string, Bytes]]
        : []),
    ]);
    const left = [...reports].filter(([, report]) => !report || !accepted.includes(report));
    setProgress({ reports: new Map(left), done: 0 });
    folder.change(changes);
  };
  const isBusy = done < paths.length;
  const draw = (report: Report) => (
    <Finding key={report.path} report={report} onAccept={() => accept([report])} />
  );
  return (
    <div class="column" aria-busy={isBusy}>
      <h1>Vérifier le cours</h1>
      <p>
        L'<b>instantané</b> d'un programme garde tout ce qu'il fait. Après une retouche, vous voyez
        ici ce qui a changé, dans les programmes comme dans les nombres des chapitres.
      </p>
      <div role="status">
        {isBusy ? (
          <progress aria-label="Vérification" max={paths.length} value={done} />
        ) : (
          <Said
            tone={failing.length ? "bad" : "good"}
            text={
              all.length
                ? `Conformes : ${passing.length}. À regarder : ${failing.length}. Sans instantané : ${fresh.length}.`
                : "Le cours n'a encore rien à vérifier."
            }
          />
        )}
      </div>
      {failing.map(draw)}
      {fresh.length > 1 && (
        <p>
          <button onClick={() => accept(fresh)}>
            Enregistrer les {fresh.length} premiers instantanés
          </button>
        </p>
      )}
      {fresh.map(draw)}
      {passing.length > 0 && (
        <details>
          <summary>Ce qui est conforme</summary>
          <ul>
            {passing.map(({ path }) => (
              <li key={path}>{path}</li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}

function Finding({ report, onAccept }: { report: Report; onAccept: () => void }): JSX.Element {
  const { path, label, isNew, details, offer } = report;
  return (
    <div class={isNew ? "finding" : "finding failing"} role="group" aria-label={path}>
      <div class="bar">
        <h2>{path.endsWith(".snap") ? path : <a href={addressOf("fichier", path)}>{path}</a>}</h2>
        <span class="badge">{label}</span>
        <span class="spacer" />
        {offer && (
          <button class="primary" onClick={onAccept}>
            {offer.label}
          </button>
        )}
      </div>
      {details.map((text) => (
        <pre key={text}>{text.trimEnd()}</pre>
      ))}
      {offer && offer.pairs.length > 0 && <SideBySide pairs={offer.pairs} />}
    </div>
  );
}

function SideBySide({ pairs }: { pairs: Pair[] }): JSX.Element {
  return (
    <div class="sides" tabIndex={0} role="group" aria-label="Avant et après">
      <table>
        <thead>
          <tr>
            <th>Avant</th>
            <th>Après</th>
          </tr>
        </thead>
        <tbody>
          {pairs.map(({ before, after, isChanged }, at) => (
            <tr key={at}>
              {[before, after].map((line, side) => {
                const Changed = side ? "ins" : "del";
                return (
                  <td key={side}>
                    {isChanged ? line !== null && <Changed>{line}</Changed> : (line ?? "⋮")}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
