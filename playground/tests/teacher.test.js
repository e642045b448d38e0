// The teacher's side, against the command.
import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import axe from "axe-core";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { Student } from "./student.js";
import {
  PHONE,
  PROJECTOR,
  ROOT,
  User,
  WORKSHOP,
  algo,
  figure,
  inBrowsers,
  write,
} from "./support.js";
import { Teacher } from "./teacher.js";
import { inWebKit } from "./webkit.js";

const [FILES, COPIES] = ["Ouvrir un .zip ou des fichiers…", "Ajouter des copies ou un .zip…"];
const SAVE = "Enregistrer le cours (.zip)";
const MODEL = `// Écrivez Double(n).
//@ exercice
//@ budget : 20000
//@ vérifie : Double(2) = 4
//@ essais : 5..7
Fonction Double(n)
    Retourner 2 * n
FinFonction
`;
const double = (body) => `Fonction Double(n)\n    ${body}\nFinFonction\n`;

/** The bytes of each file under a folder, by its path after `top`. */
function filesOf(folder, top) {
  const paths = readdirSync(folder, { recursive: true });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(
    files.map((it) => [top + it, new Uint8Array(readFileSync(join(folder, it)))]),
  );
}

/** The paths at which an archive is not these files. */
function differences([, archive], files) {
  const saved = unzipSync(archive);
  const paths = Object.keys({ ...saved, ...files });
  return paths.filter((path) => String(saved[path]) !== String(files[path]));
}

async function faults({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, iframes: false }),
  );
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const isTooWide = await page.$eval(".stage", (it) => it.scrollWidth > it.clientWidth);
  const found = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  return isTooWide ? [...found, `too wide: ${page.url()}`] : found;
}

inBrowsers((it, browser) => {
  it("goes from an empty page to a sheet of marks that is the command's", async (open) => {
    const user = await open(WORKSHOP);
    await user.click("#way-to-teach a");
    const teacher = await new Teacher(user.page).arrive();
    await teacher.create(1, "La somme");
    await teacher.write("1. L'énoncé", "Écrivez Somme(n), sans boucle. Lisez n, et affichez-la.");
    const main = '\nFinFonction\nLire n\nÉcrire "total :", Somme(n)';
    await teacher.fill(
      "#teacher .cm-content",
      `Fonction Somme(n) // RUSE\nRetourner n * (n + 1) div 2${main}`,
    );
    for (const [label, given, shown] of [
      ["Un appel", "Somme(4)", /^Somme\(4\) = 10$/],
      ["Les valeurs", "6", /^total : 21/],
      ["Les valeurs", "100", /^total : 5050/],
    ]) {
      await teacher.write(label, `${given}\n`);
      await teacher.sees(".trying pre", shown);
      await teacher.click("Garder comme cas");
    }
    await teacher.press(".cases li:last-child", "Caché");
    await teacher.press("[aria-label=Interdire]", "une boucle");
    await teacher.sees(".assessment", /L'élève voit 2 cas\. Sa copie sera essayée sur 3/);
    const page = await teacher.publish();
    assert.doesNotMatch(readFileSync(page, "utf8"), /RUSE|\\"5050/);

    assert.match(await (await open(page)).code(), /Il est interdit d'employer une boucle/);
    const copies = [];
    for (const [name, code, verdict] of [
      ["Élève A", `Fonction Somme(n)\nRetourner (n * n + n) / 2${main}`, /2 cas réussis sur 2/],
      [
        "Élève B",
        `//@ exercice\n//@ vérifie : Somme(1) = 10\nFonction Somme(n)\nRetourner 10${main}`,
        /1 cas réussi sur 2/,
      ],
      [
        "Élève C",
        "Fonction Total(n)\nRetourner n * (n + 1) / 2\nFinFonction\nLire n\nÉcrire Total(n)",
        /1 à relire/,
      ],
    ]) {
      const student = await open(page, { viewport: PHONE });
      await student.paste(code);
      await student.click("#claims");
      assert.match(await student.text("#output"), verdict);
      await student.click("#open-handing");
      const [file, text] = await student.download(() => student.fill("#student", `${name}\n`));
      copies.push(write(`${browser}/classe/${file}`, text));
      await student.page.close();
    }

    await teacher.page.bringToFront();
    await teacher.click("Corriger des copies");
    await teacher.pick(COPIES, ...copies);
    await teacher.sees(".summary", /3 copies : 1 juste, 1 à relire/);
    await teacher.click("Refuser");
    await teacher.sees(".marks tr:nth-child(3) .mark", /13,33/);
    await teacher.click("Annuler ma dernière décision");
    await teacher.click("Accepter");
    await teacher.sees(".summary", /2 justes\.$/);
    assert.deepEqual(await teacher.texts(".mark"), ["20", "6,67", "20"]);
    const [[, sheet], [, feedback]] = [
      await teacher.download("Télécharger les notes"),
      await teacher.download("Télécharger les retours aux élèves"),
    ];

    await teacher.click("Élève B (la-somme)");
    await teacher.press(".verdicts li:nth-child(2)", "Pas à pas");
    await teacher.sees("#counter", /pas 0/);
    await teacher.page.keyboard.press("End");
    await teacher.sees("#output", /total : 10/);

    await teacher.click("Mon cours");
    const course = unzipSync((await teacher.download(SAVE))[1]);
    for (const [path, bytes] of Object.entries(course)) write(`${browser}/${path}`, bytes);
    const options = [
      "--against",
      "../Mon cours/la-somme.algo",
      "--format",
      "csv",
      "--feedback",
      "r.zip",
    ];
    const { stdout } = algo("test", copies[0], [
      ...copies.slice(1).map((it) => basename(it)),
      ...options,
    ]);
    assert.equal(sheet.toString(), stdout);
    assert.deepEqual(feedback, readFileSync(join(dirname(copies[0]), "r.zip")));
    assert.deepEqual(await user.kept().then((texts) => texts.filter((it) => /RUSE/.test(it))), []);
  });

  it("keeps a course byte for byte, and records what the command would", async (open) => {
    const folder = dirname(
      write(`${browser}/cours/ancien.txt`, Buffer.from("\xe9t\xe9\r\n", "latin1")),
    );
    cpSync(figure(""), folder, { recursive: true });
    write(
      `${browser}/cours/image.png`,
      Buffer.from([0x89, 0x50, 0x4e, 0x47, ...Array(9000).fill(0)]),
    );
    const teacher = await Teacher.at(open);
    await teacher.pick(FILES, write("cours.zip", zipSync(filesOf(folder, "cours/"))));
    await teacher.sees("h1", /^cours$/);
    await teacher.page.reload();
    await teacher.arrive();
    assert.deepEqual(differences(await teacher.download(SAVE), filesOf(folder, "cours/")), []);
    await teacher.click("Vérifier");
    await teacher.sees(".column", /À regarder : 0\. Nouveaux : 0/);

    const path = "premiers_pas/somme.algo";
    const text = readFileSync(figure(path), "utf8").replace(
      "total ← 0",
      'total ← 1\nÉcrire "début"',
    );
    await teacher.open(path);
    await new User(teacher.page).paste(text);
    await teacher.click("Vérifier");
    await teacher.sees(".finding", /affirmation fausse.*annoncé : « total : 55 »/s);
    assert.doesNotMatch(await teacher.text(".column"), /Mettre ce chapitre à jour|algo test/);
    await teacher.click("Réécrire ces affirmations");
    await teacher.sees(".sides ins", /\| début/);
    await teacher.click("Accepter ce changement");
    await teacher.click("Mettre ce chapitre à jour");
    await teacher.sees(".column", /À regarder : 0/);

    write(`${browser}/cours/${path}`, text);
    assert.equal(algo("test", folder, ["--review"], "o\no\n").status, 0);
    await teacher.click("Mon cours");
    assert.deepEqual(differences(await teacher.download(SAVE), filesOf(folder, "cours/")), []);
  });

  it("writes a chapter, whose work a student hands in and takes up again", async (open) => {
    const teacher = await Teacher.at(open);
    await teacher.drop({ "double.algo": MODEL, "un carré.algo": "Lire n\nc ← n * n\nÉcrire c" });
    await teacher.create(2, "Leçon");
    const insert = async (kind, fill) => {
      await teacher.click(kind);
      await fill?.();
      await teacher.press("dialog[open]", "Insérer");
    };
    await insert("Figure", () => teacher.write("Les valeurs", "-12"));
    await insert("Question", async () => {
      await teacher.choose("L'élève donne", "value");
      await teacher.write("Les valeurs", "3");
      await teacher.write("La variable", "c + 1");
    });
    await insert("Exercice", () => teacher.page.click("dialog[open] .check input"));
    await teacher.until(() =>
      /144.*c \+ 1.*Double/s.test(
        document.querySelector(".preview").shadowRoot.lastChild.textContent,
      ),
    );
    await teacher.page.keyboard.type("<!-- algo: steps absent.algo --><!-- /algo -->");
    await teacher.sees(".errors", /Ligne \d+ : steps absent/);
    await new User(teacher.page).press("Control+z");
    await teacher.until(() => !document.querySelector(".errors").textContent);

    await insert("Nombre de pas");
    assert.match(await teacher.text("dialog[open]"), /lit plus de valeurs/);
    await teacher.click("×");

    await teacher.click("Mon cours");
    await teacher.page.click("[aria-label$='double.algo']");
    await teacher.write("Nom", "exercices/le double\n");
    await teacher.click("Publier le cours…");
    await teacher.sees("dialog[open]", /1 chapitre, 1 figure, 1 question et 1 exercice/);
    await teacher.click("×");
    await teacher.open("leçon.md");
    const page = await teacher.publish();
    const student = await Student.at(open, page, { viewport: PHONE });
    await student.fill(".ask input", "10");
    await student.press(".exercise", "Compléter");
    await student.fill("[data-level=gaps] input", "n + n");
    await student.press(".exercise", "Écrire");
    await student.fill(".exercise .cm-content", double("Retourner 4"));
    await student.fill(".handing input", "<i>Élève</i> D");
    const [name, text] = await new User(student.page).download(() =>
      student.press(".handing", "Rendre mon travail"),
    );
    const work = write(`${browser}/travaux/${name}`, text);
    await student.page.evaluate(() => localStorage.clear());
    await student.reload();
    await (await student.page.$(".handing [type=file]")).uploadFile(work);
    await student.until(() => /de retour/.test(document.querySelector(".handing").textContent));
    assert.equal(await student.text(".ask input"), "10");
    assert.match(await student.text(".exercise .cm-content"), /Retourner 4/);

    await teacher.page.bringToFront();
    await teacher.click("Corriger");
    await teacher.choose("L'exercice", "leçon.md");
    await teacher.pick(COPIES, work);
    await teacher.sees(
      ".marks tbody",
      /^<i>Élève<\/i> D20✓{5}Exercice 1 : au niveau « Compléter »$/,
    );
    const [, sheet] = await teacher.download("Télécharger les notes");
    await teacher.click("Mon cours");
    for (const [path, bytes] of Object.entries(unzipSync((await teacher.download(SAVE))[1]))) {
      write(`${browser}/travaux/${path}`, bytes);
    }
    assert.equal(
      sheet.toString(),
      algo("test", work, ["--against", "Mon cours/leçon.md", "--format", "csv"]).stdout,
    );
  });

  it("shows a page as a student sees it, and keeps nothing of that", async (open) => {
    const teacher = await Teacher.at(open);
    await teacher.drop({ "double.algo": MODEL });
    await teacher.open("double.algo");
    await teacher.click("Voir comme un élève");
    const frame = await (await teacher.page.waitForSelector("iframe")).contentFrame();
    const student = await new User(teacher.page, frame).settle();
    await student.paste(double("Retourner n + n"));
    await student.click("#claims");
    assert.match(await student.text("#output"), /1 cas réussi sur 1/);
    assert.equal(await student.text("#notice-text"), "");
    assert.equal(await teacher.page.evaluate(() => localStorage.length), 0);
  });

  it("replaces a course only once asked, and follows another tab", async (open) => {
    const [teacher, other] = [await Teacher.at(open), await Teacher.at(open)];
    await other.drop({ "double.algo": MODEL });
    await teacher.page.bringToFront();
    await teacher.drop({ "double.algo": "Écrire 1" });
    await teacher.sees(".files", /double 2\.algo/);
    const archive = write("autre.zip", zipSync({ "a.algo": strToU8("Écrire 2") }));
    await teacher.pick(FILES, archive);
    await teacher.sees("dialog[open]", /ils seront perdus/);
    assert.deepEqual(await teacher.texts(".files b"), ["double.algo", "double 2.algo"]);
    await teacher.click("Remplacer");
    await other.page.bringToFront();
    await other.sees(".files", /^a\.algo/);
    await other.pick(FILES, write("abîmé.zip", "PK"));
    await other.sees("#notice", /n'est pas une archive/);
  });

  it("asks before « Enregistrer comme page » shows what may be a solution", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste(`//@ vérifie : Double(2) = 4\n${double("Retourner 2 * n // RUSE")}`);
    await user.click("#claims");
    assert.match(await user.text("#output"), /ceci ne corrige pas une copie/);
    for (const [choice, isShown] of [
      ["#publish-exercise", false],
      ["#publish-figure", true],
    ]) {
      await user.choose("#publish");
      const [, html] = await user.download(() => user.click(choice));
      assert.equal(html.includes("RUSE"), isShown);
    }
  });
});

inBrowsers(
  (it) => {
    it("marks two hundred copies of Moodle's, endless and huge ones too, and stays alive", async (open) => {
      const texts = [
        double("Retourner n + n"),
        double("TantQue n > 0 Faire\nn ← n + 1\nFinTantQue\nRetourner n"),
        double("Retourner Double(n)"),
        double('Retourner "<img src=x onerror=alert(1)>"'),
      ];
      const huge = [texts[0] + "x ← 1\n".repeat(100_000), "x".repeat(9 << 20)];
      const entries = Array.from({ length: 200 }, (_, id) => [
        `=<b>Élève ${id}_${id}_assignsubmission_file_/tp.algo`,
        strToU8(huge[id] ?? texts[id % 20] ?? texts[0]),
      ]);
      const archive = write("moodle/devoir.zip", zipSync(Object.fromEntries(entries)));
      const teacher = await Teacher.at(open);
      await teacher.drop({ "double.algo": MODEL });
      await teacher.click("Corriger");
      // Each state that the page has had the time to draw.
      await teacher.page.evaluate(() => {
        const note = () =>
          window.drawn.add(document.querySelector("progress")?.value) &&
          requestAnimationFrame(note);
        window.drawn = new Set();
        note();
      });
      await teacher.pick(COPIES, archive);
      await teacher.sees(".summary", /^200 copies/);
      assert.ok((await teacher.page.evaluate(() => window.drawn.size)) > 10);
      assert.deepEqual(await teacher.texts(".marks :is(b, img)"), []);

      const rows = Array.from({ length: 200 }, (_, id) => `Participant${id},,20\n`);
      const worksheet = write("moodle/f.csv", `Identifiant,Note,Note maximale\n${rows.join("")}`);
      const [, sheet] = await teacher.download("Télécharger les notes");
      const [, filled] = await new User(teacher.page).download(() =>
        teacher.pick("Remplir le formulaire de Moodle…", worksheet),
      );
      const options = [
        "--against",
        write("double.algo", MODEL),
        "--format",
        "csv",
        "--worksheet",
        worksheet,
      ];
      assert.equal(sheet.toString(), algo("test", archive, options).stdout);
      assert.equal(filled, readFileSync(join(dirname(archive), "f-rempli.csv"), "utf8"));

      await teacher.click("=<b>Élève 3");
      await teacher.sees(".copy .code", /<img src=x/);
      await teacher.click("← La classe");
      await teacher.click("=<b>Élève 0");
      await teacher.sees(".copy", /la suite n'est pas montrée/);
    });

    it("takes what is really dropped, or says why it cannot", async (open) => {
      const teacher = await Teacher.at(open);
      const session = await teacher.page.createCDPSession();
      const drop = async (path) => {
        const data = { items: [], files: [join(ROOT, path)], dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver", "drop"]) {
          await session.send("Input.dispatchDragEvent", { type, x: 600, y: 600, data });
        }
      };
      await drop("tests/work-1/double.algo");
      await teacher.sees(".files", /double\.algo/);
      await drop("tests/work-1");
      await teacher.sees("dialog[open], #notice", /Ouvrir « work-1 »|ne lit pas un dossier déposé/);
    });

    it("opens a folder, and a course that format 1 has kept", async (open) => {
      const teacher = await Teacher.at(open);
      await teacher.page.evaluate(async () => {
        const opening = indexedDB.open("algo-cours");
        await new Promise((done) => (opening.onsuccess = done));
        const store = opening.result.transaction("fichiers", "readwrite").objectStore("fichiers");
        store.put({ version: 1, name: "Seconde", isSaved: true }, "cours");
        store.put(new TextEncoder().encode("# Été"), "fichier/a/b.md");
        await new Promise((done) => (store.transaction.oncomplete = done));
      });
      await teacher.page.reload();
      await teacher.sees(".column", /Seconde.*a\/b\.md Été/);
      await teacher.pick("Ouvrir un dossier…", join(ROOT, "tests/work-1"));
      await teacher.click("Remplacer");
      await teacher.sees(".column", /work-1.*boucles\.md Les boucles/);
      await teacher.open("boucles.md");
      const files = unzipSync(readFileSync(await teacher.publish("Télécharger un paquet SCORM")));
      assert.match(strFromU8(files["index.html"]), /"isForPlatform":true/);
    });

    it("shows each screen whole and to a screen reader, on a phone and on a projector", async (open) => {
      const found = [];
      for (const viewport of [PHONE, PROJECTOR]) {
        const teacher = await Teacher.at(open, { viewport });
        const chapter = "# Un titre\n<!-- algo: steps f.algo -->2<!-- /algo -->";
        for (const action of [
          () => teacher.drop({ "double.algo": MODEL, "f.algo": "Écrire 1", "c.md": chapter }),
          () => teacher.open("f.algo"),
          () => teacher.open("c.md"),
          () => teacher.click("Question"),
          () => teacher.click("×").then(() => teacher.click("Publier…")),
          () => teacher.click("×").then(() => teacher.click("Vérifier")),
          () => teacher.open("double.algo"),
          () => teacher.click("Corriger des copies"),
          () =>
            teacher.drop({
              "a.algo": double("Retourner 4"),
              "b.algo": "Fonction D(n)\nRetourner n + n\nFin",
            }),
          () => teacher.click("a"),
          () => teacher.click("Pas à pas"),
        ]) {
          await action();
          found.push(...(await faults(teacher)));
        }
      }
      assert.deepEqual(found, []);
    });
  },
  ["chromium"],
);

inWebKit((it) => {
  it("keeps a course, previews a chapter and marks a class, with no guess at deep calls", async (open) => {
    const teacher = await Teacher.at(open);
    const deep = MODEL.replace("20000", "100000").replace("5..7", "15000");
    await teacher.drop({ "double.algo": deep, "c.md": "```algo\nÉcrire 6 * 7\n```" });
    await teacher.page.reload();
    await teacher.open("c.md");
    await teacher.until(() =>
      /42/.test(document.querySelector(".preview")?.shadowRoot.lastChild.textContent),
    );
    await teacher.open("double.algo");
    await teacher.click("Corriger des copies");
    const recursive = "Si n = 0 Alors\nRetourner 0\nFinSi\nRetourner 2 + Double(n - 1)";
    await teacher.drop({ "a.algo": double("Retourner 4"), "b.algo": double(recursive) });
    await teacher.sees(
      ".doubts",
      /une récursion trop profonde pour que ce navigateur aille au bout/,
    );
    assert.deepEqual(await teacher.texts(".mark"), ["10", "à relire"]);
  });
});
