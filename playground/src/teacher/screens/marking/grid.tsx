// The students and their cases.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Grade, Roster, Row } from "../../../core/protocol";
import { addressOf, go } from "../../routes";

export const SIGNS: Record<Grade, string> = { ok: "✓", failed: "✗", review: "?" };
export const GRADES: Record<Grade, string> = { ok: "réussi", failed: "raté", review: "à relire" };

interface Props {
  roster: Roster;
  rows: Row[];
  /** Whether every file is marked. A student of Moodle's then has one row. */
  isWhole: boolean;
}

export function Grid({ roster: { cases, students }, rows, isWhole }: Props): JSX.Element | null {
  if (!students.length) return null;
  const names = isWhole ? rows.map(({ student }) => student) : students;
  return (
    <>
      <div class="marks" tabIndex={0} role="region" aria-label="Notes">
        <table>
          <thead>
            <tr>
              <th>Élève</th>
              <th>Sur 20</th>
              {cases.map((name, at) => (
                <th key={at} title={name} aria-label={name}>
                  {at + 1}
                </th>
              ))}
              <th>Remarques</th>
            </tr>
          </thead>
          <tbody>
            {names.map((name, rank) => (
              <Line key={rank} {...{ name, rank, cases, isWhole }} row={rows[rank]} />
            ))}
          </tbody>
        </table>
      </div>
      <details>
        <summary>✓ réussi, ✗ raté, ? à relire. Voir la liste des cas</summary>
        <ol>
          {cases.map((name, at) => (
            <li key={at}>{name}</li>
          ))}
        </ol>
      </details>
    </>
  );
}

interface LineProps {
  name: string;
  rank: number;
  cases: string[];
  isWhole: boolean;
  row?: Row;
}

function Line({ name, rank, cases, isWhole, row }: LineProps): JSX.Element {
  const address = isWhole ? addressOf("copie", `${rank}`) : undefined;
  // Each new mark would otherwise draw all the others again.
  return useMemo(
    () => (
      <tr onClick={() => address && go(address)}>
        <th scope="row">
          <a href={address}>{row?.student ?? name}</a>
        </th>
        <td class="mark">{row?.mark ?? "…"}</td>
        {cases.map((name, at) => {
          const [grade, why] = row?.cases[at] ?? [];
          return (
            <td key={at} class={grade} title={grade && `${name} : ${why || GRADES[grade]}`}>
              {grade && SIGNS[grade]}
            </td>
          );
        })}
        <td class="notes">
          {[...(row?.notes ?? []), row?.cases.find(([grade]) => grade === "failed")?.[1] ?? []]
            .flat()
            .join(" ; ")}
        </td>
      </tr>
    ),
    [name, row, address, cases],
  );
}
