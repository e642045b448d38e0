// Takes out what the page carries as text.
import { inflateSync } from "fflate";
import { fromBase116 } from "./base116";

type Use = "createHTML" | "createScript" | "createScriptURL";
type Policy = Partial<Record<Use, (text: string) => string>>;
interface TrustedTypes {
  createPolicy(name: string, rules: Policy): Policy;
}

export const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export const unpacked = (id: string): Uint8Array =>
  inflateSync(new Uint8Array(fromBase116(textOf(id))));

/** The page's own code, as the browser accepts it for that use. The policy allows nothing else. */
export function trusted(use: Use, text: string): string {
  const { trustedTypes } = window as { trustedTypes?: TrustedTypes };
  return trustedTypes?.createPolicy(use, { [use]: () => text })[use]?.(text) ?? text;
}
