// The cases that an exercise is marked on.
import type { JSX } from "preact";
import type { Case, CaseKind } from "../../../core/protocol";
import { Check, Field } from "../../components/fields";
import { aloud } from "../../components/hooks";
import type { TryOut } from "./trying";

const LABELS: Record<CaseKind, string> = {
  input: "Entrée",
  defaultInput: "Entrée proposée",
  check: "Doit être vrai",
  unseen: "Entrées surprises, auxquelles répond le corrigé",
};

const UNSEEN: Case = {
  kind: "unseen",
  given: "1..5",
  answer: "",
  shows: [],
  isHidden: false,
  points: "",
  others: [],
};

interface Props {
  cases: Case[];
  tryOut: TryOut;
  onChange: (edit: (cases: Case[]) => Case[]) => void;
}

export function Cases({ cases, tryOut, onChange }: Props): JSX.Element | null {
  if (!cases.length) return null;
  const replace = (rank: number, ...others: Case[]) =>
    onChange((cases) => cases.flatMap((it, at) => (at === rank ? others : it)));
  return (
    <>
      <ol class="cases">
        {cases.map((own, rank) => (
          <CaseRow
            key={rank}
            own={own}
            tryOut={tryOut}
            onChange={(...others) => replace(rank, ...others)}
          />
        ))}
      </ol>
      <p class="note">
        Un cas caché ne sert qu'à la correction.{" "}
        <button class="link" onClick={() => onChange((cases) => [...cases, UNSEEN])}>
          Ajouter des entrées surprises
        </button>
      </p>
    </>
  );
}

interface RowProps {
  own: Case;
  tryOut: TryOut;
  /** With no case, it is removed. */
  onChange: (...others: Case[]) => void;
}

function CaseRow({ own, tryOut, onChange }: RowProps): JSX.Element {
  const { kind, given, answer, shows, isHidden, points } = own;
  const set = (change: Partial<Case>) => onChange({ ...own, ...change });
  const isRun = kind === "input" || kind === "defaultInput";
  const recompute = async () => {
    const {
      given: text,
      answer,
      shows,
    } = (await tryOut(isRun ? "tryInput" : "tryCall", given)).case;
    set({ given: text, answer, shows });
  };
  return (
    <li>
      <div class="bar">
        <Field label={LABELS[kind]} isCode value={given} onChange={(given) => set({ given })} />
        {isRun && (answer || !shows.length) && (
          <Field
            label="Réponse, dite avec n'importe quels mots"
            isCode
            value={answer}
            onChange={(answer) => set({ answer })}
          />
        )}
        {shows.length > 0 && (
          <Field
            label="Lignes à afficher, où les espaces ne comptent pas"
            isCode
            rows={Math.min(shows.length, 5)}
            value={shows.join("\n")}
            onChange={(text) => set({ shows: text.split("\n") })}
          />
        )}
      </div>
      <div class="bar options">
        <Field
          label="Points"
          class="short"
          placeholder="1"
          value={points}
          onChange={(points) => set({ points })}
        />
        {kind !== "unseen" && (
          <Check label="Caché" isChecked={isHidden} onChange={(isHidden) => set({ isHidden })} />
        )}
        <span class="spacer" />
        {kind !== "unseen" && (
          <button
            class="link"
            title="Reprendre le résultat du corrigé"
            onClick={() => aloud(recompute)}
          >
            Recalculer
          </button>
        )}
        <button class="link" onClick={() => onChange()}>
          Retirer
        </button>
      </div>
    </li>
  );
}
