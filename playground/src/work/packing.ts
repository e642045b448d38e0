// A text made short and safe for an address or a platform.
import { strFromU8, strToU8, unzlibSync, zlibSync } from "fflate";
import { fromBase64 } from "../core/load";

/** Leads a packed text. */
const VERSION = "1.";
const MOST_BYTES = 8 << 20;

export function pack(text: string): string {
  const binary = Array.from(zlibSync(strToU8(text)), (byte) => String.fromCharCode(byte));
  return (
    VERSION + btoa(binary.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")
  );
}

/** It throws unless the text is whole. */
export function unpack(code: string): string {
  if (!code.startsWith(VERSION)) throw new Error("unknown version");
  const packed = fromBase64(code.slice(VERSION.length).replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = unzlibSync(packed, { out: new Uint8Array(MOST_BYTES + 1) });
  // The library writes a checksum, but does not read it.
  const isWhole = zlibSync(bytes, { level: 0 }).slice(-4).join() === packed.slice(-4).join();
  if (!isWhole || bytes.length > MOST_BYTES) throw new Error("no program");
  return strFromU8(bytes);
}
