// What the editor does without the server, held against the command: $ALGO.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { env } from "node:process";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const json = (name) => JSON.parse(readFileSync(name, "utf8"));
const formatted = (input) =>
  execFileSync(env.ALGO ?? "../../target/debug/algo", ["format", "-"], { input, encoding: "utf8" });

test("the grammar colours the course's words, and not names, texts or comments", async () => {
  await oniguruma.loadWASM(readFileSync("node_modules/vscode-oniguruma/release/onig.wasm"));
  const registry = new textmate.Registry({
    onigLib: oniguruma,
    loadGrammar: () => json("grammar.json"),
  });
  const grammar = await registry.loadGrammar("source.algo");
  const coloured = (line) =>
    grammar
      .tokenizeLine(line, textmate.INITIAL)
      .tokens.filter(({ scopes }) => scopes.length > 1)
      .map(
        (it) => `${it.scopes[1].split(".")[0]} ${line.slice(it.startIndex, it.endIndex).trim()}`,
      );
  assert.deepEqual(coloured('  Écrire "Si //", été2, 2.5 // Pour'), [
    "keyword Écrire",
    'string "Si //"',
    "constant 2.5",
    "comment // Pour",
  ]);
  assert.deepEqual(coloured("fin ← moitié ET VRAI"), ["keyword ET", "constant VRAI"]);
  assert.deepEqual(coloured("Jusqu'à sinus"), ["keyword Jusqu'à"]);
});

test("each snippet is a program in the course's spelling", () => {
  for (const { body } of Object.values(json("snippets.json"))) {
    const code = body
      .join("\n")
      .replace(/\$\{\d:(.*?)\}/g, "$1")
      .replace(/\$\d/g, "Écrire n");
    const program = `Lire condition, n, t\n${code.replaceAll("\t", "    ")}\n`;
    assert.equal(formatted(program), program);
  }
});

test("the rules of indentation give the formatter's", () => {
  const { increaseIndentPattern, decreaseIndentPattern } = json("language.json").indentationRules;
  const matches = ({ pattern, flags }, line) => Number(new RegExp(pattern, flags).test(line));
  for (const name of ["monnaie/table", "monnaie/recursif", "tris/dichotomie"]) {
    let depth = 0;
    for (const line of formatted(readFileSync(`../../programs/${name}.algo`)).split("\n")) {
      depth -= matches(decreaseIndentPattern, line);
      if (line) assert.equal(line, " ".repeat(4 * depth) + line.trim());
      depth += matches(increaseIndentPattern, line);
    }
  }
});
