// Four bytes in five characters, which is a sixteenth smaller than base64. No `<` is written, so
// the text can stand in any element.
const FIRST = "%".charCodeAt(0);

/** Zeros fill the last word. An xz stream needs none, and a deflated one marks its own end. */
export function toBase85(bytes: Uint8Array): string {
  const filled = new Uint8Array(Math.ceil(bytes.length / 4) * 4);
  filled.set(bytes);
  const words = new DataView(filled.buffer);
  const digits = new Uint8Array((filled.length / 4) * 5);
  for (let at = 0; at < digits.length; at += 1) {
    const word = words.getUint32(Math.floor(at / 5) * 4);
    digits[at] = FIRST + (Math.floor(word / 85 ** (4 - (at % 5))) % 85);
  }
  return new TextDecoder().decode(digits).replaceAll("<", "~");
}

export function fromBase85(text: string): ArrayBuffer {
  const digits = text.replaceAll("~", "<");
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let at = 0, word = 0; at < digits.length; at += 1) {
    word = (at % 5 === 0 ? 0 : word * 85) + digits.charCodeAt(at) - FIRST;
    if (at % 5 === 4) words.setUint32(((at - 4) / 5) * 4, word);
  }
  return words.buffer;
}
