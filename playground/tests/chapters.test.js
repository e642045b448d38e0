// A chapter, as a student works through it.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import axe from "axe-core";
import { Student } from "./student.js";
import { PHONE, PROJECTOR, WORKSHOP, figure, inBrowsers, makePage, write } from "./support.js";
import { inWebKit } from "./webkit.js";

const marked = (command, passage = "") => `<!-- algo: ${command} -->\n${passage}<!-- /algo -->\n`;

const MODEL = `// Exercice : le double. Écrivez Double(n).
//@ vérifie : Double(5) = 10
//@ conseil : Premier conseil.
//@ conseil : Second conseil.
Fonction Double(n)
    d ← n + n
    Retourner d
FinFonction
`;
const CHAPTER = `# Sommes
${marked("figure somme.algo --input 3")}
Combien de pas ?
${marked("ask steps somme.algo --input 4")}
Quel total ?
${marked("ask value somme.algo total --range 2..3")}
Remplissez.
${marked("ask trace somme.algo --input 2 --vars i,total --at 7")}
Choisissez.
${marked("ask choice 2", "- le premier\n- le second\n")}
${marked("exercise double.algo")}
\`\`\`algo
Lire nom
Écrire "Salut", nom
\`\`\`

$x^2$
`;

function chapter(text = CHAPTER, model = MODEL, ...options) {
  write("chapitre/somme.algo", readFileSync(figure("premiers_pas/somme.algo")));
  write("chapitre/double.algo", model);
  return makePage(write("chapitre/sommes.md", text), ...options);
}

const PAGE = chapter();

/** What every engine must do. */
function mainTasks(it) {
  it("runs a figure, steps through it, edits it and resets it", async (open) => {
    const student = await Student.at(open, PAGE);
    const block = await student.block("somme.algo");
    const output = () => student.text(`${block} .console`);
    assert.match(await output(), /total : 6\s*Programme terminé en 10 pas/);
    await student.fill(`${block} .tools input`, "4\n");
    assert.match(await output(), /total : 10\s*Programme terminé en 12 pas/);

    await student.press(block, "Pas à pas");
    await student.page.click("#forward");
    await student.settle();
    assert.equal(await student.text("#counter"), "pas 1 / 12");
    await student.press(".dock", "Replier");

    await student.press(block, "Modifier");
    await student.fill(`${block} .cm-content`, "Afficher 6 * 7");
    await student.press(block, "Exécuter");
    assert.match(await output(), /^42/);
    await student.reload();
    assert.match(await output(), /^42/);
    await student.press(block, "Atelier");
    assert.equal(await student.text("#editor .cm-line"), "Afficher 6 * 7");
    await student.page.goBack();
    await student.until(() => !document.getElementById("course").hidden);
    await student.press(block, "Rétablir");
    assert.match(await output(), /total : 6/);
    await student.press(block, "↶");
    assert.equal(await student.text(`${block} .cm-line`), "Afficher 6 * 7");

    const greeting = await student.block("Salut");
    await student.fill(`${greeting} .question input`, "Zoe\n");
    assert.match(await student.text(`${greeting} .console`), /Salut Zoe/);
  });

  it("judges each kind of question, and keeps the answers", async (open) => {
    const student = await Student.at(open, PAGE);
    const said = (block) => student.text(`${block} .judgement`);
    const steps = await student.block("Combien de pas ?");
    await student.fill(`${steps} input`, "5\n");
    assert.equal(await said(steps), "Non : après 5 pas, le programme n'a pas fini.");
    await student.press(steps, "Voir où, pas à pas");
    assert.equal(await student.text("#counter"), "pas 5 / ?");
    await student.press(".dock", "Replier");
    await student.fill(`${steps} input`, "12\n");
    assert.equal(await said(steps), "C'est juste.");

    const total = await student.block("Quel total ?");
    await student.fill(`${total} input`, "6\n");
    assert.equal(await said(total), "Ce n'est pas cela.");
    await student.press(total, "Essayer une autre entrée");
    assert.equal(await student.text(`${total} .given`), "Entrée : 3");
    await student.fill(`${total} input`, "6\n");

    const [table, cell] = [await student.block("Remplissez."), "tr:last-child td:last-child input"];
    await student.fill(`${table} input`, "1\n1\n2\n4\n");
    assert.deepEqual(await student.texts(`${table} [aria-invalid=true]`), ["4"]);
    await student.fill(`${table} ${cell}`, "3\n");

    const choice = await student.block("Choisissez.");
    await student.press(choice, "le premier");
    await student.press(choice, "Vérifier");
    assert.equal(await said(choice), "Ce n'est pas cela.");
    await student.press(choice, "le second");
    await student.press(choice, "Vérifier");

    await student.reload();
    assert.match(await student.text(".progress"), /^4 réussis sur 5/);
    assert.deepEqual(await student.texts(`${table} input`), ["1", "1", "2", "3"]);
    assert.equal(await student.text(`${total} .given`), "Entrée : 3");
    await student.press(".way", "Recommencer");
    await student.press(".way", "Effacer les réponses de ce chapitre ?");
    assert.equal(await student.text(".progress"), "0 réussi sur 5");
    assert.equal(await student.text(`${steps} input`), "");
  });

  it("marks an exercise at each level, on the student's own lines", async (open) => {
    const student = await Student.at(open, PAGE);
    const block = await student.block("le double");
    const verdict = async () => {
      await student.press(block, "Vérifier");
      return student.text(`${block} .console`);
    };
    assert.match(await verdict(), /Placez d'abord toutes les lignes/);
    for (const line of ["Fonction Double(n)", "Retourner d", "d ← n + n", "FinFonction"]) {
      await student.press(`${block} .pool`, line);
    }
    assert.match(await verdict(), /✗ vérifie Double\(5\) = 10 : erreur à la ligne 2/);
    await student.press(`${block} .placed li:nth-child(3)`, "↑");
    await student.reload();
    assert.match(await verdict(), /1 cas réussi sur 1/);

    await student.press(block, "Compléter");
    await student.fill(`${block} .code input`, "n * n");
    assert.match(await verdict(), /Double\(5\) donne 25, au lieu de 10/);
    await student.press(block, "Un conseil ?");
    assert.deepEqual(await student.texts(`${block} .hints p`), ["Premier conseil."]);
    await student.fill(`${block} .code input`, "2 * n");
    assert.match(await verdict(), /1 cas réussi sur 1/);

    await student.press(block, "Écrire");
    assert.match(await verdict(), /erreur à la ligne 3/);
    await student.fill(`${block} .cm-content`, "Fonction Double(x)\nRetourner x * 2\nFinFonction");
    await student.reload();
    assert.match(await verdict(), /1 cas réussi sur 1/);
    await student.press(block, "Rétablir");
    assert.equal(await student.text(`${block} .console`), "");
  });

  it("opens the course from the workshop, and draws its formulas", async (open) => {
    const student = await Student.at(open, WORKSHOP);
    await student.press("header", "Cours");
    await student.press(".contents", "Les tours de Hanoï");
    const game = await student.block("jeu.algo");
    for (const move of ["1", "AC"]) await student.fill(`${game} .question input`, `${move}\n`);
    assert.match(await student.text(`${game} .console`), /Gagné/);
    const isRaised = () => {
      const [base, power] = document.querySelector("article:not([hidden]) msup").children;
      return power.getBoundingClientRect().bottom < base.getBoundingClientRect().bottom;
    };
    assert.ok(await student.page.evaluate(isRaised));
    await student.press(".way", "Atelier");
    assert.equal(await student.text("#file"), "programme.algo");
  });
}

inBrowsers(mainTasks);
inWebKit(mainTasks);

/** For each question of the course, in order, what to type in its fields, or the numbers of its choices. */
const ANSWERS = {
  premiers_pas: [
    ["5 5"],
    [3],
    ["4"],
    ["1", "1", "2", "3", "3", "6", "4", "10"],
    ["28"],
    ["4"],
    ["10, 14"],
  ],
  monnaie: [
    ["3"],
    [2],
    [1],
    [1, 2, 3, 1, 1, 2, 3, 2].flatMap((coins, rank) => [`${rank + 1}`, `${coins}`]),
    ["3"],
    [3],
    [2, 3],
    ["5"],
    ["10"],
  ],
  hanoi: [["disque 1: A->B\ndisque 2: A->C\ndisque 1: B->C\ndéplacements: 3"], ["31"], [3], [2]],
  wordle: [["JVGGV"], [2], [1]],
  dessins: [[3], [2]],
};

async function faults({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Runs in the page, and names what goes past the screen or past its block. */
function overflows() {
  const isCut = (element) => {
    const limit = element.parentElement.closest(".live, .task, body").getBoundingClientRect();
    return (
      !element.parentElement.closest(".scrolls, .console") &&
      element.getBoundingClientRect().right > limit.right + 1
    );
  };
  const parts = document.querySelectorAll("article:not([hidden]) :is(button, input, li, p, .live)");
  const tables = document.querySelectorAll("article:not([hidden]) .scrolls");
  const scrolling = [...tables].filter((it) => it.scrollWidth > it.clientWidth + 1);
  return [...[...parts].filter(isCut), ...scrolling].map((it) => it.textContent.slice(0, 60));
}

inBrowsers(
  (it) => {
    it("lets the whole course be solved on a phone", async (open) => {
      const student = await Student.at(open, WORKSHOP, { hash: "#cours", viewport: PHONE });
      for (const [name, answers] of Object.entries(ANSWERS)) {
        await student.page.evaluate((name) => void (location.hash = `cours/${name}`), name);
        await student.until(
          (id) => document.getElementById(id).querySelector(".tools"),
          `cours/${name}`,
        );
        await student.settle();
        const blocks = (kind) =>
          student.page.$$eval(`article:not([hidden]) .${kind}`, (all) =>
            all.map(({ dataset }) => `[data-block="${dataset.block}"]`),
          );
        for (const [rank, block] of (await blocks("ask")).entries()) {
          const fields = await student.page.$$(`${block} :is(input, textarea)`);
          for (const [place, answer] of answers[rank].entries()) {
            await (typeof answer === "number"
              ? fields[answer - 1].click()
              : fields[place].type(answer));
          }
          await student.press(block, "Vérifier");
          assert.equal(
            await student.text(`${block} .judgement`),
            "C'est juste.",
            `${name} ${rank + 1}`,
          );
        }
        const models = [...readFileSync(figure(`${name}.md`), "utf8").matchAll(/exercise (\S+)/g)];
        for (const [rank, block] of (await blocks("exercise")).entries()) {
          const [routine] = /^Fonction[^]*?^FinFonction|^Lire[^]*^FinPour/m.exec(
            readFileSync(figure(models[rank][1]), "utf8"),
          );
          if (await student.page.$(`${block} .pool`)) {
            for (const line of routine.split("\n"))
              await student.press(`${block} .pool`, line.split("//")[0].trim());
          } else await student.fill(`${block} .cm-content`, routine.replace(/^ +/gm, ""));
          await student.press(block, "Vérifier");
        }
        assert.match(await student.text(".way .progress"), /^(\d+) réussis sur \1 /, name);
        assert.deepEqual(await student.page.evaluate(overflows), [], name);
      }
      await student.press(".way", "Sommaire");
      await student.until(() => document.querySelectorAll(".contents li .whole").length === 5);
    });

    for (const [value, viewport] of [
      ["light", PHONE],
      ["dark", PROJECTOR],
    ]) {
      it(`has nothing serious for a checker in a chapter, ${value}`, async (open) => {
        const prepare = (page) =>
          page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
        const student = await Student.at(open, PAGE, { prepare, viewport });
        const [block, table, exercise] = [
          await student.block("somme.algo"),
          await student.block("Remplissez."),
          await student.block("le double"),
        ];
        for (const task of [
          () => student.press(`${exercise} .pool`, "FinFonction"),
          () => student.fill(`${table} input`, "1\n9\n\n\n"),
          () => student.press(exercise, "Compléter"),
          () => student.press(exercise, "Écrire").then(() => student.press(exercise, "Vérifier")),
          () => student.press(block, "Pas à pas"),
        ]) {
          await task();
          assert.deepEqual(await faults(student), [], `${task}`);
        }
      });
    }

    it("is worked by the keyboard alone, whose keys the player leaves to the text", async (open) => {
      const student = await Student.at(open, PAGE);
      const { keyboard } = student.page;
      const focused = () => student.page.evaluate(() => document.activeElement.textContent);
      const tabTo = async (label) => {
        for (let left = 60; left && (await focused()) !== label; left--)
          await keyboard.press("Tab");
        assert.equal(await focused(), label);
      };
      await tabTo("Pas à pas");
      await keyboard.press("Enter");
      await student.settle();
      await keyboard.press("ArrowRight");
      await student.settle();
      await student.page.focus(".ask input");
      await keyboard.press("ArrowRight");
      await student.page.focus(".ask summary");
      await keyboard.press("End");
      await student.settle();
      assert.equal(await student.text("#counter"), "pas 1 / 10");
      await student.page.focus("#play");
      await keyboard.press("Escape");
      assert.equal(await focused(), "Pas à pas");
      await tabTo("FinFonction");
      await keyboard.press("Enter");
      assert.deepEqual(await student.texts(".placed .line"), ["FinFonction"]);
    });

    it("reads without JavaScript, and prints without its buttons", async (open) => {
      const prepare = (page) => page.setJavaScriptEnabled(false);
      const plain = await open(PAGE, { prepare, isApplication: false });
      const text = await plain.evaluate(() => document.body.innerText.replaceAll("\u00a0", " "));
      assert.match(text, /Entrée : 3\s+total : 6\s+Programme terminé en 10 pas[^]*le second/);
      assert.doesNotMatch(text, /Exécuter|Vérifier/);

      const student = await Student.at(open, WORKSHOP, { hash: "#cours" });
      await student.page.emulateMediaType("print");
      assert.equal((await student.texts("article h1")).length, 6);
      assert.deepEqual(await student.texts("#course button"), []);
    });

    it("keeps a student's work when the chapter is published again", async (open) => {
      const [html, model] = [
        write("publié.html", ""),
        "// Lisez n.\n//@ cas : 1\n//@ réponse : 2\nLire n\nÉcrire n + 1",
      ];
      copyFileSync(chapter(CHAPTER, model), html);
      const student = await Student.at(open, html);
      await student.fill(`${await student.block("Combien de pas ?")} input`, "12\n");
      await student.press(await student.block("Lisez n."), "Écrire");
      await student.fill(".exercise .cm-content", "Lire moi");
      copyFileSync(
        chapter(`Un mot.\n\n${CHAPTER}`, model.replace("1\n//@ réponse : 2", "4\n//@ réponse : 5")),
        html,
      );
      await student.reload();
      assert.match(await student.text(".progress"), /^1 réussi sur 5/);
      assert.equal(await student.text(".exercise .cm-line"), "Lire moi");
    });

    it("reads the answers of version 1, and leaves those of a later one alone", async (open) => {
      const student = await Student.at(open, PAGE);
      const keys = await student.page.evaluate(() => {
        const { blocks } = JSON.parse(document.getElementById("content").textContent);
        const [steps, value, , , exercise] = blocks.flatMap(({ key }) =>
          key ? `algo.reponse.${key}` : [],
        );
        localStorage[value] =
          '{"version":1,"fields":["7"],"input":"3","isSpent":true,"isSolved":true}';
        localStorage[exercise] =
          '{"version":1,"level":"order","lines":["Retourner d"],"fields":["n"],"hints":1}';
        localStorage[steps] = '{"version":2}';
        return [steps];
      });
      await student.reload();
      const total = await student.block("Quel total ?");
      assert.deepEqual(await student.texts(`${total} :is(.given, input)`), ["Entrée : 3", "7"]);
      assert.deepEqual(await student.texts(".exercise :is(.placed .line, .hints p)"), [
        "Retourner d",
        "Premier conseil.",
      ]);
      await student.fill(".ask input", "12\n");
      assert.match(await student.text("#notice"), /ne garde pas vos réponses/);
      assert.equal(
        await student.page.evaluate(([key]) => localStorage[key], keys),
        '{"version":2}',
      );
    });

    it("shows one version of a file that two figures share", async (open) => {
      const student = await Student.at(open, chapter(marked("figure somme.algo").repeat(2)));
      await student.press("[data-block='0']", "Modifier");
      await student.fill(".cm-content", "Afficher 1");
      await student.until(() => document.querySelectorAll(".live .cm-line").length === 2);
      await student.fill("[data-block='1'] .cm-content", "Afficher 2");
      assert.equal(await student.page.evaluate(() => localStorage.length), 1);
    });

    it("lets a comment flow, in the text and in the editor, until it is edited", async (open) => {
      const [start, end] = [
        "// Une phrase assez longue pour que son auteur ait dû la couper",
        "en deux.",
      ];
      const student = await Student.at(
        open,
        chapter(`\`\`\`algo\n${start}\n// ${end}\nÉcrire 1\n\`\`\``),
      );
      assert.deepEqual(await student.texts(".code li"), [`${start} ${end}`, "Écrire 1"]);
      await student.press(".live", "Modifier");
      assert.equal((await student.texts(".live .cm-line"))[0], `${start} ${end}`);
      await student.page.keyboard.press("ArrowRight");
      await student.until(() => document.querySelectorAll(".live .cm-line").length === 4);
      await student.press(".live", "Pas à pas");
      assert.equal((await student.texts("#editor .cm-line"))[0], `${start} ${end}`);
    });

    it("runs no script but its own, even one that got into its text", async (open) => {
      const script =
        "<script>document.title = 'pris'</script><img src='data:,' onerror='alert(1)'>";
      const html = write(
        "piégé.html",
        readFileSync(PAGE, "utf8").replace("</h1>", `</h1>${script}`),
      );
      const student = await Student.at(open, html);
      assert.equal(await student.page.title(), "Sommes");
    });
  },
  ["chromium"],
);
