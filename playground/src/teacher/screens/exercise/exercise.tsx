// An exercise as a form. Each change writes the model's file again.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Case, Checked, Form, Tried } from "../../../core/protocol";
import { CHECK_DELAY } from "../../../editor/editor";
import { CodeEditor } from "../../components/editors";
import { Check, Field, Said } from "../../components/fields";
import { aloud, useAnswer } from "../../components/hooks";
import { useServices } from "../../services";
import { Cases } from "./cases";
import { Trying, useTry } from "./trying";

/** The words of a rule that have a box of their own. */
const BOXES = [
  ["boucle", "une boucle"],
  ["récursion", "la récursion"],
] as const;

/** A student may take a longer way than the teacher. */
function budgetFor(steps: number, budget: string): string {
  const present = Number(budget.replace(/\s/g, "") || 500);
  return 3 * steps > present ? `${Number((10 * steps).toPrecision(1))}` : budget;
}

export function ExerciseForm({ path, initial }: { path: string; initial: Form }): JSX.Element {
  const { folder, advisor, core } = useServices();
  const [form, setForm] = useState(initial);
  const [checked, setChecked] = useState<Checked | null>(null);
  const change = (change: Partial<Form> | ((form: Form) => Partial<Form>)) =>
    setForm((former) => {
      const next = { ...former, ...(change instanceof Function ? change(former) : change) };
      const text = advisor.ask("writeForm", next);
      if (text !== null) folder.writeText(path, text);
      return next;
    });
  const onCases = (edit: (cases: Case[]) => Case[]) =>
    change(({ cases }) => ({ cases: edit(cases) }));
  const tryOut = useTry(path, form.solution);
  const keep = ({ case: kept, steps }: Tried) =>
    change(({ cases, budget }) => ({ cases: [...cases, kept], budget: budgetFor(steps, budget) }));
  const recompute = async () => {
    let { budget } = form;
    const fresh = new Map<Case, Case>();
    for (const own of form.cases.filter(({ kind }) => kind !== "unseen")) {
      const tried = await tryOut(own.kind === "check" ? "tryCall" : "tryInput", own.given);
      const { given, answer, lines } = tried.case;
      fresh.set(own, { ...own, given, answer, lines });
      budget = budgetFor(tried.steps, budget);
    }
    change(({ cases }) => ({ cases: cases.map((own) => fresh.get(own) ?? own), budget }));
  };
  /** A student must be told of a rule. */
  const announce = (sentence: string, isOn: boolean) =>
    change(({ statement }) => {
      const rest = statement.replace(sentence, "").trimEnd();
      return { statement: isOn ? `${rest}\n${sentence}`.trimStart() : rest };
    });
  const assessed = useAnswer(() => core.ask("assess", { path }), [folder.files.value], CHECK_DELAY);

  return (
    <div class="exercise-form">
      <div>
        <Field
          label="1. L'énoncé"
          class="step"
          rows={3}
          placeholder="Lisez un entier n, puis affichez la somme des entiers de 1 à n."
          value={form.statement}
          onChange={(statement) => change({ statement })}
        />
        <h2>
          2. Votre corrigé{" "}
          <small>Un programme, ou des fonctions. Les élèves ne le verront pas.</small>
        </h2>
        <CodeEditor
          text={initial.solution}
          program={(text) => folder.program(path, text)}
          onChange={(solution) => change({ solution })}
          onCheck={setChecked}
        />
      </div>
      <div>
        <h2>
          3. Les cas{" "}
          <small>Essayez votre corrigé, et gardez les essais qui serviront à noter.</small>
        </h2>
        <Trying
          checked={checked}
          tryOut={tryOut}
          cases={form.cases}
          solution={form.solution}
          onKeep={keep}
        />
        <Cases cases={form.cases} onChange={onCases} onRecompute={() => aloud(recompute)} />
        <div class="assessment" role="status" aria-busy={assessed.isBusy}>
          <Said text={assessed.refusal} tone={form.cases.length ? "bad" : ""} />
          <Said text={assessed.answer?.summary} tone="good" />
          {assessed.answer?.remarks.map((remark) => (
            <Said key={remark} text={remark} />
          ))}
        </div>

        <h2>
          4. La méthode <small>Facultatif. Dites dans l'énoncé ce que vous imposez.</small>
        </h2>
        <Rule
          verb="Interdire"
          onBox={(label, isOn) => announce(`Il est interdit d'employer ${label}.`, isOn)}
          example="Max, TantQue, *"
          words={form.forbidden}
          onChange={(forbidden) => change({ forbidden })}
        />
        <Rule
          verb="Exiger"
          onBox={(label, isOn) => announce(`Il faut employer ${label}.`, isOn)}
          example="Pour, mod"
          words={form.required}
          onChange={(required) => change({ required })}
        />
        <Field
          label="Conseils, un par ligne, que l'élève peut demander"
          rows={2}
          value={form.hints.join("\n")}
          onChange={(hints) => change({ hints: hints.split("\n") })}
        />
        <Field
          label="Un programme de départ, que l'élève termine ou corrige"
          isCode
          rows={2}
          value={form.start}
          onChange={(start) => change({ start })}
        />
        <div class="bar">
          <Field
            label="Nombre maximal de pas, dans chaque cas"
            isCode
            placeholder="500"
            value={form.budget}
            onChange={(budget) => change({ budget })}
          />
          {((checked?.calls.length ?? 0) > 1 || form.asked) && (
            <Field
              label="Fonctions que l'élève écrit"
              isCode
              placeholder="celles des cas"
              value={form.asked}
              onChange={(asked) => change({ asked })}
            />
          )}
        </div>
        {assessed.answer && (
          <>
            <h2>L'élève part de ceci</h2>
            <pre class="output">{assessed.answer.start}</pre>
          </>
        )}
      </div>
    </div>
  );
}

interface RuleProps {
  verb: string;
  example: string;
  words: string[];
  onChange: (words: string[]) => void;
  onBox: (label: string, isOn: boolean) => void;
}

function Rule({ verb, example, words, onChange, onBox }: RuleProps): JSX.Element {
  const hasBox = (word: string) => BOXES.some(([own]) => own === word);
  // What is typed stays in its field, even if it spells a word that has a box.
  const [typed, setTyped] = useState(() => words.filter((word) => !hasBox(word)).join(", "));
  const [boxes, setBoxes] = useState(() => words.filter(hasBox));
  const set = (boxes: string[], typed: string) => {
    setBoxes(boxes);
    setTyped(typed);
    onChange([...boxes, typed]);
  };
  return (
    <div class="bar rule" role="group" aria-label={verb}>
      <b>{verb}</b>
      {BOXES.map(([word, label]) => (
        <Check
          key={word}
          label={label}
          isChecked={boxes.includes(word)}
          onChange={(isOn) => {
            set(isOn ? [...boxes, word] : boxes.filter((it) => it !== word), typed);
            onBox(label, isOn);
          }}
        />
      ))}
      <Field
        label="ou"
        isCode
        placeholder={example}
        value={typed}
        onChange={(typed) => set(boxes, typed)}
      />
    </div>
  );
}
