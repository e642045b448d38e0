// Tries the solution on an input or on a call, which the teacher may then keep as a case.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { failureOf } from "../../../core/failure";
import type { Case, Checked, Tried } from "../../../core/protocol";
import { drawPicture } from "../../../views/drawing";
import { Field, Said } from "../../components/fields";
import { useServices } from "../../services";

type Way = "tryInput" | "tryCall";
export type TryOut = (way: Way, given: string) => Promise<Tried>;

/** A case that is kept raises the exercise's own budget, if it must. */
const TRYING_BUDGET = "1000000";

export function useTry(path: string, solution: string): TryOut {
  const { core, folder } = useServices();
  return (way, given) => {
    const program = folder.program(path, solution);
    const rules = { ...program.rules, budget: TRYING_BUDGET };
    return core.ask(way, { program: { ...program, rules }, given });
  };
}

interface Props {
  checked: Checked | null;
  tryOut: TryOut;
  cases: Case[];
  solution: string;
  onKeep: (tried: Tried) => void;
}

export function Trying({ checked, ...props }: Props): JSX.Element {
  const [call] = checked?.calls.slice(-1) ?? [];
  return (
    <>
      {call && (
        <Try
          way="tryCall"
          label={`Un appel, comme ${call}, avec des valeurs`}
          example={`${call.split("(")[0]}(…)`}
          {...props}
        />
      )}
      {(checked?.hasMain || !call) && (
        <Try
          way="tryInput"
          label={
            checked?.reads === false && checked.hasMain
              ? ""
              : "Les valeurs à lire, séparées par « ; »"
          }
          example={checked?.reads ? "6" : ""}
          {...props}
        />
      )}
    </>
  );
}

type TryProps = Omit<Props, "checked"> & { way: Way; label: string; example: string };

function Try({ way, label, example, tryOut, cases, solution, onKeep }: TryProps): JSX.Element {
  const [given, setGiven] = useState("");
  const [outcome, setOutcome] = useState<{ tried?: Tried; refusal?: string }>({});
  const { tried, refusal } = outcome;
  const picture = tried?.picture;
  useEffect(() => setOutcome({}), [solution]);
  const run = async () => {
    setOutcome({});
    const failure = await failureOf(async () =>
      setOutcome({ tried: await tryOut(way, label ? given : "") }),
    );
    if (failure) setOutcome({ refusal: failure.message });
  };
  const isKept = cases.some((it) => it.kind === tried?.case.kind && it.given === tried.case.given);
  const keep = () => {
    if (tried && !isKept) onKeep(tried);
    setGiven("");
    setOutcome({});
  };
  const onChange = (text: string) => {
    setGiven(text);
    setOutcome({});
  };
  return (
    <div class="trying">
      <div class="bar">
        {label && (
          <Field
            label={label}
            isCode
            placeholder={example}
            value={given}
            onChange={onChange}
            onEnter={() => (tried ? keep() : void run())}
          />
        )}
        <button onClick={() => void run()}>{label ? "Essayer" : "Essayer le programme"}</button>
      </div>
      <div role="status">
        <Said text={refusal} tone="bad" />
        {tried && (
          <div class="bar">
            {(tried.output || !picture) && <pre class="output">{tried.output}</pre>}
            {picture && <div ref={(frame) => frame?.replaceChildren(drawPicture(picture))} />}
            {isKept ? (
              <span class="note">Ce cas est déjà gardé.</span>
            ) : (
              <button class="primary" onClick={keep}>
                Garder comme cas
              </button>
            )}
          </div>
        )}
      </div>
    </div>
  );
}
