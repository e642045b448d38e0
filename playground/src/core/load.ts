// The core and the worker's script, from the page itself.
import { inflateSync } from "fflate";

export interface Code {
  module: WebAssembly.Module;
  startWorker: () => Worker;
}

interface TrustedTypes {
  createPolicy(name: string, rules: Policy): Policy;
}
interface Policy {
  createScriptURL(url: string): string;
}

const textOf = (id: string): string => document.getElementById(id)?.textContent ?? "";

export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export async function loadCode(): Promise<Code> {
  const module = await WebAssembly.compile(inflateSync(fromBase64(textOf("core"))).slice());
  const url = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));
  const rules = { createScriptURL: () => url };
  const { trustedTypes } = window as { trustedTypes?: TrustedTypes };
  const script = (trustedTypes?.createPolicy("worker", rules) ?? rules).createScriptURL(url);
  return { module, startWorker: () => new Worker(script) };
}
