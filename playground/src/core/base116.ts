// Six bytes in seven ASCII characters, which is an eighth smaller than base64. They can stand in any
// element, and outlive a change of line endings.
const BASE = 116;
/** What ends an element or a line, and what a terminal would act on. */
const AVOIDED = "<\0\x05\x07\b\n\v\f\r\x0e\x1a\x1b";
const DIGITS = [...Array(128).keys()].filter(
  (code) => !AVOIDED.includes(String.fromCharCode(code)),
);

/** Zeros fill the last group. An xz stream takes them by fours, and a deflated one ends itself. */
export function toBase116(bytes: Uint8Array): string {
  const filled = new Uint8Array(Math.ceil(bytes.length / 12) * 12);
  filled.set(bytes);
  const text = new Uint8Array((filled.length / 6) * 7);
  for (let group = 0; group < filled.length / 6; group++) {
    let number = filled.subarray(6 * group, 6 * group + 6).reduce((all, byte) => all * 256 + byte);
    for (let rank = 6; rank >= 0; rank--, number = Math.floor(number / BASE)) {
      text[7 * group + rank] = DIGITS[number % BASE] ?? 0;
    }
  }
  return new TextDecoder().decode(text);
}

export function fromBase116(text: string): ArrayBuffer {
  const values = new Uint8Array(128);
  DIGITS.forEach((code, value) => (values[code] = value));
  const bytes = new DataView(new ArrayBuffer((text.length / 7) * 6));
  for (let at = 0, start = 0; at < text.length; start += 6) {
    let number = 0;
    for (const end = at + 7; at < end; at++)
      number = number * BASE + (values[text.charCodeAt(at)] ?? 0);
    bytes.setUint16(start, number / 2 ** 32);
    bytes.setUint32(start + 2, number);
  }
  return bytes.buffer;
}
