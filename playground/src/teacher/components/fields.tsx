// The controls of a form. Forms themselves are of no use: a sandboxed frame never submits one.
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { typeset } from "../../views/dom";
import { type Picked, fromPicker } from "../state/picking";

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onEnter?: () => void;
  placeholder?: string;
  /** It has several lines if this is given. */
  rows?: number;
  /** Code is neither corrected nor capitalised. */
  isCode?: boolean;
  class?: string;
}

export function Field(props: FieldProps): JSX.Element {
  const { label, value, onChange, onEnter, placeholder, rows, isCode } = props;
  const shared = {
    ...{ value, placeholder, autocomplete: "off" },
    ...(isCode && { class: "mono", spellcheck: false, autocapitalize: "off" as const }),
    onInput: (event: Event) => onChange((event.target as HTMLInputElement).value),
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing || !onEnter) return;
    event.preventDefault();
    onEnter();
  };
  return (
    <label class={`field ${props.class ?? ""}`}>
      <span>{typeset(label)}</span>
      {rows ? <textarea rows={rows} {...shared} /> : <input {...shared} onKeyDown={onKeyDown} />}
    </label>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: [value: string, text: string][];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps): JSX.Element {
  return (
    <label class="field">
      <span>{typeset(label)}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

interface CheckProps {
  label: string;
  isChecked: boolean;
  onChange: (isChecked: boolean) => void;
}

export function Check({ label, isChecked, onChange }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={isChecked}
        onChange={(it) => onChange(it.currentTarget.checked)}
      />
      {typeset(label)}
    </label>
  );
}

interface PickProps {
  onPick: (picked: Picked) => void;
  isFolder?: boolean;
  accept?: string;
  class?: string;
  children: ComponentChildren;
}

export function PickButton({
  onPick,
  isFolder,
  accept,
  children,
  class: kind,
}: PickProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const picked = fromPicker(input.files);
    // Emptied, so that the same file can be picked again.
    input.value = "";
    if (picked.length) onPick(picked);
  };
  const folder = isFolder ? { webkitdirectory: true } : {};
  return (
    <>
      <button class={kind} onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        accept={accept}
        {...folder}
        onChange={onChange}
      />
    </>
  );
}

/** What the core has said, which may have several lines. */
export function Said({ text, tone = "" }: { text?: string; tone?: string }): JSX.Element | null {
  return text ? <p class={`said ${tone}`}>{typeset(text.trimEnd())}</p> : null;
}
