// The workspace: no work is lost or hidden, whatever happens to a tab, a page or a file.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { unzipSync } from "fflate";
import { WORKSHOP, algo, inBrowsers, makePage, write } from "./support.js";

const EDITOR = "#editor .cm-content";
const DOUBLE = 'Fonction Double(n)\n    Retourner n * Longueur(Lignes("mots.txt"))\nFinFonction\n';

/** Publishes an exercise as `FOLDER/exercice.html`. */
function exercise(folder, statement, check = "Double(2) = 4", code = DOUBLE) {
  write(`${folder}/mots.txt`, "un\ndeux");
  const model = write(
    `${folder}/exercice.algo`,
    `${statement}//@ exercice\n//@ vérifie : ${check}\n${code}`,
  );
  assert.equal(algo("page", model).status, 0);
  return model.replace(/algo$/, "html");
}

const isBlank = async (user) => /À compléter/.test(await user.code());

inBrowsers((it) => {
  it("includes and reads the files of its list, as they are now", async (open) => {
    const user = await open(WORKSHOP);
    await user.pick(
      write(
        "liste/tp.algo",
        '//@ inclure : outils.algo\nLire n\nÉcrire F(n), Lignes("m.txt")\nÉcrire x',
      ),
      write("liste/outils.algo", "Fonction F(n)\nRetourner n\nFinFonction"),
      write("liste/m.txt", "un"),
    );
    assert.deepEqual(await user.texts(".cm-lintRange-error"), ["x"]);
    await user.paste((await user.code()).replace("\nÉcrire x", ""));
    await user.visit("outils.algo");
    await user.paste("Fonction F(n)\nRetourner 2 * n\nFinFonction");
    await user.visit("m.txt");
    await user.paste("deux");
    assert.equal(await user.text("#problems"), "");
    await user.visit("tp.algo");
    await user.fill("#input", "4\n");
    assert.equal(await user.text("#output .output"), '8 ["deux"]\n');

    await user.visit("mots.txt");
    await user.paste("pomme\npoire");
    await user.visit("frequences.algo");
    assert.match(await user.text("#banner"), /« mots.txt » a été modifié ici/);
    await user.click("#run");
    assert.match(await user.text("#output"), /^2 mots de cinq lettres/);
  });

  it("keeps a figure's edit, and its original for a link", async (open) => {
    const hash = "#file=monnaie/glouton.algo";
    const user = await open(WORKSHOP, { hash });
    const original = await user.code();
    await user.fill(EDITOR, "x <- 12");
    await user.reload();
    assert.deepEqual(
      [await user.text("#title"), await user.code()],
      ["monnaie/glouton.algo", "x <- 12"],
    );

    const linked = await open(WORKSHOP, { hash });
    assert.equal(await linked.code(), original);
    await linked.click("#banner .link");
    assert.equal(await linked.code(), "x <- 12");
    await linked.choose("#restart");
    assert.deepEqual([await linked.code(), await linked.kept()], [original, ["x <- 12"]]);
  });

  it("shows the latest text from a bookmark, in another tab and after a reload", async (open) => {
    const first = await open(WORKSHOP);
    await first.paste("x <- 1");
    const second = await open(await first.address(/work=/));
    await second.paste("x <- 2");
    await first.page.bringToFront();
    await first.until(EDITOR, /x <- 2/);
    await first.reload();
    assert.deepEqual(await first.download(() => first.choose("#save")), [
      "programme.algo",
      "x <- 2",
    ]);
    assert.deepEqual(await first.kept(), ["x <- 2"]);
  });

  it("gives two new tabs a file each, and says from when the last one is", async (open) => {
    const [first, second] = [await open(WORKSHOP), await open(WORKSHOP)];
    await second.paste("x <- 2");
    await first.page.bringToFront();
    await first.paste("x <- 1");
    assert.deepEqual(
      [await first.text("#title"), await second.code()],
      ["programme 2.algo", "x <- 2"],
    );
    const next = await open(WORKSHOP);
    assert.match(await next.text("#banner"), /Ce n'est pas le vôtre \? Nouveau programme/);
  });

  it("ties a renamed or opened answer to its exercise, among several", async (open) => {
    const triple = "Fonction Triple(n)\nRetourner 3 * n\nFinFonction";
    write(
      "deux/a.algo",
      "// Complétez.\n//@ exercice\n//@ vérifie : Un() = 1\nFonction Un()\nRetourner 1\nFin",
    );
    const model = write(
      "deux/b.algo",
      `// Complétez.\n//@ exercice\n//@ vérifie : Triple(1) = 3\n${triple}`,
    );
    const user = await open(makePage(dirname(model)), { hash: "#file=b.algo" });
    const passes = async (name) => {
      await user.visit("a.algo");
      await user.visit("b.algo");
      await user.click("#claims");
      assert.deepEqual([await user.text("#title"), await user.texts("#output .bad")], [name, []]);
      assert.match(await user.text("#output"), /1 cas réussi sur 1/);
    };
    await user.paste(`// Complétez.\n${triple}`);
    await user.click("#open-file-menu");
    await user.fill("#name", "rendu 1.2\n");
    await passes("rendu 1.2.algo");
    await user.pick(write("maison.algo", triple));
    await passes("maison.algo");
  });

  it("keeps both texts when a tab has missed another's edit", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("x <- 1");
    await user.overwrite("x <- 2");
    await user.type("0");
    assert.match(
      await user.text("#notice"),
      /L'autre version de ce fichier devient « programme \(/,
    );
    assert.deepEqual(await user.kept(), ["x <- 10", "x <- 2"]);
  });

  it("restores what it deleted, and never over a newer text", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("x <- 1");
    await user.click("#open-programs");
    await user.overwrite("x <- 2");
    const [stored] = await user.page.evaluate(() => Object.entries(localStorage));
    await user.click(".remove");
    assert.deepEqual([await user.kept(), await user.text(".remove")], [[], "Rétablir"]);
    await user.press("Escape");
    await user.click("#open-programs");
    await user.click(".remove");
    assert.deepEqual(await user.kept(), ["x <- 2"]);

    await user.click(".remove");
    await user.page.evaluate((stored) => localStorage.setItem(...stored), stored);
    await user.overwrite("x <- 3");
    await user.click(".remove");
    assert.deepEqual(await user.kept(), ["x <- 2", "x <- 3"]);
    assert.equal(await (await open(WORKSHOP)).code(), "x <- 3");
  });

  it("keeps 6 MB beside small files, and leaves them alone at each key", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste('Écrire Lignes("petit.txt"), Longueur(Lignes("gros.txt"))');
    await user.pick(write("petit.txt", "a"));
    await user.pick(write("gros.txt", `${"é".repeat(29)}z\n`.repeat(100_000)));
    await user.page.evaluate(() => {
      window.lengths = [];
      const spy = (owner, name, length) => {
        const real = owner[name];
        owner[name] = function (...values) {
          window.lengths.push(length(...values));
          return real.apply(this, values);
        };
      };
      spy(Storage.prototype, "setItem", (_, text) => text.length);
      spy(IDBObjectStore.prototype, "put", (text) => text.length);
      spy(TextEncoder.prototype, "encode", (text) => text.length);
    });
    await user.click(EDITOR);
    await user.type(", x");
    await user.until("#problems", /« x »/);
    await user.press("Backspace", "1");
    assert.ok(Math.max(...(await user.page.evaluate(() => window.lengths))) < 1000);
    await user.reload();
    await user.click("#run");
    assert.equal(await user.text("#output .output"), '["a"] 100000 1\n');
  });

  it("says when the storage is full, and still loses nothing to a reload", async (open) => {
    const user = await open(WORKSHOP);
    await user.fill(EDITOR, "x <- 1");
    await user.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    await user.type("23");
    await user.until("#notice", /ne garde pas votre travail/);
    assert.ok(await user.sees("#unkept"));
    await user.reload();
    assert.equal(await user.code(), "x <- 123");
  });

  it("overwrites no stored text whose copy finds no room", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("x <- 1");
    await user.page.evaluate(() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (key, text) {
        if (!(key in this)) throw new DOMException("", "QuotaExceededError");
        setItem.call(this, key, text);
      };
    });
    await user.pick(write("programme.algo", "x <- 2"));
    assert.match(await user.text("#notice"), /ne garde pas votre travail/);
    assert.deepEqual([await user.code(), await user.kept()], ["x <- 2", ["x <- 1"]]);
  });

  it("reopens an exercise on its work, says from when, and starts afresh", async (open) => {
    const page = exercise("reprise", "// Doublez.\n");
    const user = await open(page);
    const bookmark = await user.address(/./);
    await user.paste(DOUBLE);
    const laterBookmark = await user.address(/work=/);
    await user.choose("#new");
    await user.paste("// Un essai.");
    exercise("reprise", "// Calculez le double.\n", "Double(3) = 6");
    const next = await open(bookmark);
    assert.equal(await next.code(), DOUBLE);
    assert.match(await next.text("#banner"), /date du \d+ \p{L}+ 20\d\d.*L'exercice a changé/u);
    await next.click("#banner .link:last-child");
    assert.match(await next.code(), /Calculez le double/);
    await next.click("#banner .link");
    await next.click("#banner .link");
    assert.ok(await isBlank(next));
    const fresh = await open(laterBookmark);
    assert.deepEqual([await isBlank(fresh), await fresh.text("#notice-text")], [true, ""]);
    assert.match(await fresh.text("#banner"), /est gardé de côté/);
    assert.deepEqual(await next.kept(), ["// Un essai.", DOUBLE]);

    await next.page.bringToFront();
    await next.paste("// Pour cette semaine.");
    exercise(
      "reprise",
      "// Triplez.\n",
      "Triple(1) = 3",
      "Fonction Triple(n)\nRetourner 3 * n\nFinFonction",
    );
    const later = await open(page);
    assert.ok(await isBlank(later));
    await later.visit("exercice 2.algo");
    assert.equal(await later.code(), "// Pour cette semaine.");
  });

  for (const name of ["exercice (1).algo", "mon travail.algo"]) {
    it(`marks « ${name} » with the exercise's data, and reopens on it`, async (open) => {
      const page = exercise("rendu", "// Doublez.\n");
      const user = await open(page);
      await user.paste("// Un brouillon.");
      await user.pick(write(name, DOUBLE));
      await user.click("#claims");
      assert.match(await user.text("#output .good"), /1 cas réussi sur 1/);
      assert.equal(await (await open(page)).code(), DOUBLE);
      assert.deepEqual(await user.kept(), ["// Un brouillon.", DOUBLE]);
    });
  }

  it("saves the whole workspace in one file, which another browser takes in", async (open) => {
    const page = exercise("archive", "// Doublez.\n");
    const user = await open(page);
    await user.paste(DOUBLE);
    await user.pick(write("données.txt", "été"));
    const [name, bytes] = await user.download(() => user.choose("#save-all"), "binary");
    await user.page.evaluate(() => localStorage.clear());

    const moved = write("ailleurs/copie.html", readFileSync(page));
    const other = await open(moved);
    await other.paste("// Plus récent.");
    for (let times = 0; times < 2; times++) await other.pick(write(name, bytes));
    assert.equal(await other.code(), DOUBLE);
    assert.deepEqual(await other.kept(), ["// Plus récent.", DOUBLE, "été"]);
    await other.visit("données.txt");
    assert.equal(await other.code(), "été");
    await other.pick(write("coupée.zip", bytes.subarray(0, 100)));
    assert.match(await other.text("#notice"), /coupée.zip.*abîmée/);
  });

  it("lists an opened link once, in no other program's place", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("x <- 1");
    await user.choose("#share");
    const link = await user.page.$eval("#link", (field) => field.value);
    await user.press("Escape");
    await user.paste("x <- 2");
    for (let times = 0; times < 2; times++) {
      const other = await open(link);
      assert.deepEqual(
        [await other.text("#title"), await other.code()],
        ["programme 2.algo", "x <- 1"],
      );
      assert.deepEqual(await other.kept(), ["x <- 1", "x <- 2"]);
    }
    assert.equal(await (await open(WORKSHOP)).code(), "x <- 2");
    const absent = await open(WORKSHOP, { hash: "#work=1-1" });
    assert.match(await absent.text("#notice"), /ne garde pas.*Partager un lien/);
  });

  it("refuses a saved page as a program, under any name", async (open) => {
    const user = await open(WORKSHOP);
    for (const name of ["page.html", "page.algo"]) {
      await user.pick(write(name, readFileSync(WORKSHOP)));
      assert.match(await user.text("#notice"), /C'est une page web/);
    }
    assert.deepEqual([await user.text("#title"), await user.kept()], ["programme.algo", []]);
  });
});

// Firefox gives each local file a storage of its own.
inBrowsers(
  (it) => {
    for (const statement of ["", "// Exercice\n"]) {
      it(`tells apart two exercises whose statement is ${JSON.stringify(statement)}`, async (open) => {
        const pages = [exercise("tp3", statement), exercise("tp4", statement, "Double(5) = 10")];
        for (const page of pages) {
          const user = await open(page);
          assert.ok(await isBlank(user));
          await user.paste(`// ${page}`);
        }
        for (const page of pages) assert.equal(await (await open(page)).code(), `// ${page}`);
        const workshop = await open(WORKSHOP);
        await workshop.click("#open-programs");
        const titles = (await workshop.texts("#programs h3")).slice(-2);
        await workshop.press("Escape");
        await workshop.paste("x <- 1");
        const saved = async (item) => {
          const [, bytes] = await workshop.download(() => workshop.choose(item), "binary");
          return Object.keys(unzipSync(bytes));
        };
        assert.deepEqual(await saved("#save-all"), ["programme.algo", "algo.json"]);
        assert.equal((await saved("#save-everywhere")).length, 4);
        assert.deepEqual(titles, [
          "Dans la page tp4/exercice.html",
          "Dans la page tp3/exercice.html",
        ]);
      });
    }

    it("finds an exercise's work after its page has moved", async (open) => {
      const page = exercise("clé", "// Doublez.\n");
      await (await open(page)).paste(DOUBLE);
      const moved = write("téléchargements/exercice (1).html", "");
      copyFileSync(page, moved);
      assert.equal(await (await open(moved)).code(), DOUBLE);
      const revised = await open(exercise("révision 2", "// Calculez le double.\n"));
      await revised.click("#banner .link");
      assert.equal(await revised.code(), DOUBLE);
    });

    it("keeps a program's settings in another page, and them from the figures", async (open) => {
      write("zéro/algo.conf", "//@ indices : 0");
      const user = await open(makePage(write("zéro/essai.algo", "Écrire 1")));
      await user.choose("#new");
      await user.paste('Écrire "ab"[1]');
      const workshop = await open(WORKSHOP);
      await workshop.visit("programme.algo");
      await workshop.click("#run");
      assert.equal(await workshop.text("#output .output"), "b\n");
      await workshop.visit("glouton.algo");
      await workshop.pick(write("algo.conf", "//@ indices : 0"));
      await workshop.click("#run");
      assert.match(await workshop.text("#output"), /terminé en 37 pas/);
    });
  },
  ["chromium"],
);
