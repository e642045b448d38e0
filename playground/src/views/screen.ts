// What a program has printed and read. Prose wraps; a drawing or a table keeps its columns.
import type { Message, Outcome, Picture, Piece, Screen, Tone } from "../core/protocol";
import { make } from "./dom";
import { drawPicture } from "./drawing";
import { type MessageLinks, drawMessage } from "./message";

/** Spaces that line things up, or a rule. */
const DRAWN = /^\s|\s\s|\t|([^\p{L}\p{N}.])\1{3}/u;
/** A longer line would not fit however small it is. */
const WIDEST_DRAWING = 120;
/** Laying out more would hold the page up, and sooner if it is done again and again. */
const MOST_LINES = 10_000;
const PASSING_LINES = 200;

type Line = { tone: Tone; text: string }[];
/** Lines of one kind share a block, and their texts a node, so that thousands cost little. */
type Block = { kind: "drawn" | "prose"; parts: Line };

/** `isPassing` says that the run goes on. */
export function drawScreen(screen: Screen, links: MessageLinks, isPassing = false): HTMLElement {
  const all = linesOf(screen.pieces);
  const lines = all.slice(-(isPassing ? PASSING_LINES : MOST_LINES));
  const blocks: (Block | Message | Picture)[] = [];
  let columns = 1;
  for (const line of lines) {
    if (!Array.isArray(line)) {
      blocks.push(line);
      continue;
    }
    const whole = line.reduce((start, { text }) => start + text, "").trimEnd();
    const isDrawn = DRAWN.test(whole) && line.every(({ tone }) => /output|fresh/.test(tone));
    if (isDrawn && whole.length <= WIDEST_DRAWING) columns = Math.max(columns, whole.length);
    const [last, kind] = [blocks.at(-1), isDrawn ? "drawn" : "prose"] as const;
    if (last && "parts" in last && (last.kind === kind || !whole)) extend(last.parts, line);
    else blocks.push({ kind, parts: line });
  }

  const element = make("div", "screen");
  element.style.setProperty("--columns", `${columns}`);
  if (screen.isCut || lines.length < all.length) {
    element.append(make("p", "note", "… le début n'est plus montré"));
  }
  for (const block of blocks) {
    if ("drawing" in block) element.append(drawPicture(block));
    else element.append("code" in block ? drawMessage(block, links) : drawBlock(block));
  }
  return element;
}

/** What a whole run has printed, then its pictures. */
export const screenOf = ({ screen, pictures }: Outcome): Screen => ({
  ...screen,
  pieces: [...screen.pieces, ...pictures],
});

const drawBlock = ({ kind, parts }: Block): HTMLElement =>
  make("div", kind, ...parts.map(({ tone, text }) => make("span", tone, text)));

function linesOf(pieces: Piece[]): (Line | Message | Picture)[] {
  const lines: (Line | Message | Picture)[] = [];
  for (const piece of pieces) {
    if (!("tone" in piece)) {
      // A question stays beside its field, under the pictures.
      const last = lines.at(-1);
      const isAsking = Array.isArray(last) && !last.at(-1)?.text.endsWith("\n");
      lines.splice(lines.length - Number(isAsking && "drawing" in piece), 0, piece);
      continue;
    }
    for (const text of piece.text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const [last, part] = [lines.at(-1), { tone: piece.tone, text }];
      if (Array.isArray(last) && !last.at(-1)?.text.endsWith("\n")) last.push(part);
      else lines.push([part]);
    }
  }
  return lines;
}

function extend(parts: Line, line: Line): void {
  for (const part of line) {
    const last = parts.at(-1);
    if (last?.tone === part.tone) last.text += part.text;
    else parts.push(part);
  }
}
