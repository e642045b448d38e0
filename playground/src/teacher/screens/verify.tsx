// What `algo test` sees of the course, with each change to accept.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Pair, Report } from "../../core/protocol";
import { Field, Said } from "../components/fields";
import { addressOf } from "../routes";
import { useServices } from "../services";

export function VerifyScreen(): JSX.Element {
  const { checking } = useServices();
  useEffect(() => checking.follow(), []);
  const { paths } = checking;
  const isReady = (path: string) => checking.fresh.value.has(path);
  const done = paths.filter(isReady).length;
  const all = paths.flatMap((path) => checking.reports.value.get(path) ?? []);
  // The snapshot that a renamed figure takes back has not lost its figure.
  const claimed = new Set(all.flatMap(({ offer }) => (offer?.written && offer.removed) ?? []));
  const failing = all.filter(({ passes, isNew, path }) => !passes && !isNew && !claimed.has(path));
  const [fresh, passing] = [all.filter(({ isNew }) => isNew), all.filter(({ passes }) => passes)];
  const isBusy = done < paths.length;
  const draw = (report: Report) => (
    <Finding key={report.path} report={report} isReady={isReady(report.path)} />
  );
  return (
    <div class="column" aria-busy={isBusy}>
      <h1>Vérifier le cours</h1>
      <p>
        Quand un programme vous convient, retenez son état&nbsp;: c'est son <b>instantané</b>. Après
        une retouche, vous verrez ici ce qui a changé, jusque dans les nombres que citent les
        chapitres.
      </p>
      <div role="status">
        {isBusy ? (
          <progress aria-label="Vérification" max={paths.length} value={done} />
        ) : (
          <Said
            tone={failing.length ? "bad" : "good"}
            text={
              all.length
                ? `Conformes : ${passing.length}. À regarder : ${failing.length}. Nouveaux : ${fresh.length}.`
                : "Le cours n'a encore rien à vérifier."
            }
          />
        )}
      </div>
      {failing.map(draw)}
      {fresh.length > 1 && (
        <p>
          <button disabled={isBusy} onClick={() => checking.accept(fresh)}>
            Retenir l'état de tous les nouveaux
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

function Finding({ report, isReady }: { report: Report; isReady: boolean }): JSX.Element {
  const { checking } = useServices();
  const { path, label, isNew, details, offer } = report;
  return (
    <div class={isNew ? "finding" : "finding failing"} role="group" aria-label={path}>
      <div class="bar">
        <h2>{path.endsWith(".snap") ? path : <a href={addressOf("fichier", path)}>{path}</a>}</h2>
        <span class="badge">{label}</span>
        <span class="spacer" />
        {offer && (
          <button class="primary" disabled={!isReady} onClick={() => checking.accept([report])}>
            {offer.label}
          </button>
        )}
      </div>
      {details.map((text) => (
        <pre key={text}>{text.trimEnd()}</pre>
      ))}
      {report.lacksInput && <InputField path={path} />}
      {offer && offer.pairs.length > 0 && <SideBySide pairs={offer.pairs} />}
    </div>
  );
}

function InputField({ path }: { path: string }): JSX.Element {
  const [{ folder }, [input, setInput]] = [useServices(), useState("")];
  const add = () => {
    const text = folder.at(path)?.text?.trimEnd();
    if (input.trim()) folder.writeText(path, `${text}\n\n//@ cas : ${input.trim()}\n`);
  };
  return (
    <div class="bar">
      <Field
        label="Ce programme lit des valeurs. Lesquelles essayer, séparées par « ; » ?"
        isCode
        value={input}
        onChange={setInput}
        onEnter={add}
      />
      <button onClick={add}>Ajouter ce cas</button>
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
