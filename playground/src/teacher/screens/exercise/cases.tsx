// The cases that an exercise is marked on.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Case, CaseKind } from "../../../core/protocol";
import { Check, Field } from "../../components/fields";

const LABELS: Record<CaseKind, string> = {
  input: "Entrée",
  defaultInput: "Entrée proposée",
  check: "Appel et résultat attendu",
  unseen: "Entrées surprises : un cas caché pour chacune, auquel répond le corrigé",
};

const UNSEEN: Case = {
  kind: "unseen",
  given: "",
  answer: "",
  lines: [],
  draws: false,
  isHidden: false,
  points: "",
  others: [],
};

interface Props {
  cases: Case[];
  onChange: (edit: (cases: Case[]) => Case[]) => void;
  onRecompute: () => void;
}

export function Cases({ cases, onChange, onRecompute }: Props): JSX.Element | null {
  if (!cases.length) return null;
  const replace = (rank: number, ...others: Case[]) =>
    onChange((cases) => cases.flatMap((it, at) => (at === rank ? others : it)));
  return (
    <>
      <ol class="cases">
        {cases.map((own, rank) => (
          <CaseRow key={rank} own={own} onChange={(...others) => replace(rank, ...others)} />
        ))}
      </ol>
      <div class="bar">
        <button class="link" onClick={() => onChange((cases) => [...cases, UNSEEN])}>
          Ajouter des entrées surprises
        </button>
        <button class="link" title="Reprendre les résultats du corrigé" onClick={onRecompute}>
          Recalculer les cas
        </button>
      </div>
      <p class="note">
        Une copie peut donner une réponse avec ses propres mots&nbsp;; un affichage exact écrit
        autrement vous sera soumis. Un cas caché n'est pas dans la page de l'élève, qui le découvre
        avec sa note.
      </p>
    </>
  );
}

interface RowProps {
  own: Case;
  /** With no case, it is removed. */
  onChange: (...others: Case[]) => void;
}

function CaseRow({ own, onChange }: RowProps): JSX.Element {
  const { kind, given, answer, lines, draws, isHidden, points, others } = own;
  const set = (change: Partial<Case>) => onChange({ ...own, ...change });
  // The box stays once it is cleared.
  const [mayDraw] = useState(draws);
  const [isUnseen, isExact] = [kind === "unseen", lines.join("") !== ""];
  return (
    <li>
      <div class="bar">
        <Field
          label={LABELS[kind]}
          isCode
          placeholder={isUnseen ? "1..20, ou une seule entrée" : ""}
          value={given}
          onChange={(given) => set({ given })}
        />
        {kind !== "check" && !isUnseen && (answer || !(isExact || draws)) && (
          <Field
            label="Réponse attendue"
            isCode
            value={answer}
            onChange={(answer) => set({ answer })}
          />
        )}
        {lines.length > 0 && (
          <Field
            label="Affichage exact"
            isCode
            rows={Math.min(lines.length, 8)}
            value={lines.join("\n")}
            onChange={(text) => set({ lines: text.split("\n") })}
          />
        )}
      </div>
      {others.length > 0 && <p class="note mono">{others.join("  ")}</p>}
      <div class="bar options">
        <Field
          label={isUnseen ? "Points de chacune" : "Points"}
          placeholder="1"
          value={points}
          onChange={(points) => set({ points })}
        />
        {kind !== "check" && !isUnseen && (draws || mayDraw) && (
          <Check label="Même dessin" isChecked={draws} onChange={(draws) => set({ draws })} />
        )}
        {!isUnseen && (
          <Check label="Caché" isChecked={isHidden} onChange={(isHidden) => set({ isHidden })} />
        )}
        <span class="spacer" />
        <button class="link" onClick={() => onChange()}>
          Retirer
        </button>
      </div>
    </li>
  );
}
