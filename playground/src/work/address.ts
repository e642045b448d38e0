// The part of the address after `#`: which program is open, and where its run stands.
import { pack, unpack } from "./packing";

/** Beyond a short burst, browsers refuse to have their address changed much more often. */
const WRITE_INTERVAL = 400;
const WRITE_BURST = 12;

export interface Address {
  /** A file of the page, or the one that `code` was made from. */
  file?: string;
  /** The identifier of a file that this browser keeps. */
  work?: string;
  name?: string;
  code?: string;
  input?: string;
  typed?: string[];
  budget?: string;
  seed?: string;
  /** A number, or `end`. */
  step?: string;
  /** `no` keeps a run that has not ended from starting again by itself. */
  run?: string;
}

const PLAIN = ["file", "work", "name", "input", "budget", "seed", "step", "run"] as const;
/** What a sentence may leave at the end of a link. */
const PUNCTUATION = /[\s.,;:!?)\]>»"]+$/;

let due: (() => Address) | null = null;
/** The address as the page last read it or wrote it. */
let known = location.hash;
let recentWrites = 0;
let timer = 0;

/** `null` if its program cannot be read. A write that was waiting is dropped. */
export function takeAddress(): Address | null {
  [due, known] = [null, location.hash];
  const fields = new URLSearchParams(location.hash.slice(1));
  const address: Address = { typed: fields.getAll("typed") };
  for (const key of PLAIN) address[key] = fields.get(key) ?? undefined;
  const code = fields.get("code")?.replace(PUNCTUATION, "");
  address.step = address.step?.replace(PUNCTUATION, "");
  try {
    return code === undefined ? address : { ...address, code: unpack(code) };
  } catch {
    return null;
  }
}

export function link(address: Address): string {
  const fields = new URLSearchParams();
  for (const key of PLAIN) if (address[key] !== undefined) fields.set(key, address[key]);
  for (const line of address.typed ?? []) fields.append("typed", line);
  if (address.code !== undefined) fields.set("code", pack(address.code));
  return `${location.href.split("#")[0]}${`${fields}` && `#${fields}`}`;
}

/** At once if it can, and otherwise as soon as it may. */
export function writeAddress(describe: () => Address): void {
  due = describe;
  flush();
}

function flush(): void {
  // The user's own change is only announced later, and must still be there to read.
  if (!due || location.hash !== known || recentWrites >= WRITE_BURST) return;
  const address = link(due());
  due = null;
  if (address === location.href) return;
  if (!recentWrites++) timer = setInterval(coolDown, WRITE_INTERVAL);
  try {
    history.replaceState(null, "", address);
    known = location.hash;
  } catch {
    // A frame made from a text has no address, and a very long one is refused.
  }
}

function coolDown(): void {
  if (!--recentWrites) clearInterval(timer);
  flush();
}
