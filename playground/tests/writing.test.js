// The editor, and the ways in which work comes in and is shared.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { WORKSHOP, algo, inBrowsers, makePage, write } from "./support.js";

const EDITOR = "#editor .cm-content";

inBrowsers((it) => {
  it("colours, indents and completes as one types", async (open) => {
    const user = await open(WORKSHOP);
    await user.fill(EDITOR, "compteur <- 0\nPour i de 1 à 2 Faire\nSi i = 1 Alors\nfinal <- com");
    await user.until(".cm-tooltip-autocomplete", /compteur/);
    await user.press("Tab");
    await user.type("\nSinon\necri");
    await user.until(".cm-tooltip-autocomplete", /Écrire/);
    await user.press("Tab");
    await user.type(" final ");
    await user.click("#signs button:nth-child(2)");
    await user.type(" 1\nFinSi\nFinPour\nfin <- co");
    await user.until(".cm-tooltip-autocomplete", /compteur/);
    await user.press("Enter");
    assert.equal(
      await user.code(),
      `compteur <- 0
Pour i de 1 à 2 Faire
    Si i = 1 Alors
        final <- compteur
    Sinon
        Écrire final ≤ 1
    FinSi
FinPour
fin <- co
`,
    );
    const keywords = await user.texts("#editor .keyword");
    assert.equal(keywords.join(" "), "Pour de à Faire Si Alors Sinon Écrire FinSi FinPour");
  });

  it("underlines a mistake, with its explanation one click away", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste('e\u0301te\u0301 ← "😀"\nÉcrire "😀", e\u0301te\u0301, totl');
    await user.until("#problems", /Ligne 2 : .*« totl »/);
    assert.equal(await user.text(".cm-lintRange-error"), "totl");
    await user.click("#problems button::-p-text(Explication)");
    assert.ok(await user.sees("[id='erreurs/nom-inconnu']"));
    await user.click("[id='erreurs/nom-inconnu'] ~ .try");
    assert.equal(await user.text("#title"), "exemple.algo");
    assert.match(await user.text("#output"), /Erreur/);
  });

  it("applies a certain fix, which can be undone, and offers no other", async (open) => {
    const user = await open(WORKSHOP);
    const loose = "Pour i de 1 à 2\n    Si i = 1\n        Écrire i\nÉcrire 0";
    await user.paste(loose);
    await user.until("#problems", /FinPour/);
    await user.click("#problems .fix");
    assert.deepEqual(
      [await user.code(), await user.text("#problems")],
      [loose.replace("i\nÉcrire 0", "i\n    FinSi\nFinPour\nÉcrire 0"), ""],
    );
    await user.press("Control+z");
    assert.equal(await user.code(), loose);
    await user.paste("Écrire totl");
    await user.until("#problems", /totl/);
    assert.deepEqual(await user.texts("#problems .fix"), []);
  });

  it("mends a pasted program in one click, shows the changes, and asks about two readings", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste('n -> 3\nEcrir "n vaut" n\nÉcrire 1,5');
    await user.click("#problems button::-p-text(Tout corriger)");
    assert.deepEqual(await user.texts("#editor .added"), ["n ← 3", 'Écrire "n vaut", n']);
    assert.deepEqual(await user.texts("#editor .removed"), ['n -> 3\nEcrir "n vaut" n']);
    assert.equal((await user.texts("#problems .offer")).length, 2);
    await user.click("#problems .offer");
    assert.deepEqual(await user.texts("#editor .added, #editor .removed"), []);
    await user.click("#run");
    assert.equal(await user.text("#output .screen"), "n vaut 3\n1.5\n");
  });

  it("says which notation it has recognised, and writes it down on request", async (open) => {
    const user = await open(WORKSHOP);
    await user.paste("Écrire Convch(12)[0]");
    await user.until("#problems.info", /tunisie/);
    await user.click("#problems .offer");
    assert.deepEqual(
      [await user.code(), await user.text("#problems")],
      ["//@ notation : tunisie\nÉcrire Convch(12)[0]", ""],
    );
  });

  it("follows a folder's settings, in its figures and in a new program", async (open) => {
    const conf = write("mots/algo.conf", "//@ synonyme : montrer = Écrire\n//@ indices : 0");
    const page = makePage(write("mots/essai.algo", 'montrer "ab"[0]'));
    const user = await open(page, { hash: "#step=end" });
    const state = async (user) => [
      await user.text("#editor .keyword"),
      await user.text("#problems"),
      await user.text("#output .screen"),
    ];
    assert.deepEqual(await state(user), ["montrer", "", "a\n"]);
    await user.choose("#new");
    await user.paste('montrer "ab"[1]');
    await user.reload();
    await user.click("#run");
    assert.deepEqual(await state(user), ["montrer", "", "b\n"]);

    const other = await open(WORKSHOP);
    await other.paste('montrer "cd"[0]');
    await other.until("#problems", /synonyme : montrer/);
    await other.pick(conf);
    await other.until("#editor .keyword", /montrer/);
    await other.click("#run");
    assert.deepEqual(await state(other), ["montrer", "", "c\n"]);
  });

  it("undoes typing after a visit to another program", async (open) => {
    const user = await open(WORKSHOP);
    await user.pick(write("vieux.algo", "x <- 1"));
    await user.fill(EDITOR, "");
    await user.visit("glouton.algo");
    await user.visit("vieux.algo");
    await user.click(EDITOR);
    await user.press("Control+z");
    assert.deepEqual([await user.code(), await user.kept()], ["x <- 1", ["x <- 1"]]);
  });

  it("shares a run by a link, from a static host", async (open) => {
    const server = createServer((_, response) => response.end(readFileSync(WORKSHOP)));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    try {
      const user = await open(`http://127.0.0.1:${server.address().port}/atelier.html`);
      await user.paste("Lire a\nÉcrire a, Hasard(1, 10^15)");
      await user.click("#run");
      await user.type("a;b & c\n");
      await user.choose("#share");
      const link = await user.page.$eval("#link", (field) => field.value);
      await user.page.evaluate(() => localStorage.clear());
      const other = await open(link);
      assert.match(await other.text("#output .output"), /^a;b & c \d+\n$/);
      assert.equal(await other.text("#output"), await user.text("#output"));
    } finally {
      server.close();
      server.closeAllConnections();
    }
  });

  it("opens a file in any encoding, saves it, and refuses a document", async (open) => {
    const user = await open(WORKSHOP);
    await user.pick(write("tp.algo", Buffer.from('Écrire Lignes("m.txt")\r\n', "latin1")));
    await user.until("#title", /tp.algo/);
    await user.click("#run");
    assert.match(await user.text(".message"), /pas dans la liste des fichiers/);
    await user.pick(write("m.txt", Buffer.from("\ufeffété\r\n", "utf16le")));
    await user.until("#notice", /m.txt/);
    await user.click("#run");
    assert.equal(await user.text("#output .output"), '["été"]\n');
    assert.deepEqual(await user.download(() => user.choose("#save")), [
      "tp.algo",
      'Écrire Lignes("m.txt")\n',
    ]);
    await user.pick(write("devoir.algo", "%PDF-1.7"));
    await user.until("#notice", /devoir.algo.*PDF/);
    assert.equal(await user.text("#title"), "tp.algo");
  });

  it("saves a program as a figure's page, with its input and its data", async (open) => {
    const user = await open(WORKSHOP, { hash: "#file=wordle/frequences.algo" });
    await user.paste('Lire n\nÉcrire Longueur(Lignes("mots.txt")) > n');
    await user.until("#editor", /Lire n/);
    await user.page.waitForSelector("#input", { visible: true });
    await user.fill("#input", "7\n");
    const [name, html] = await user.download(() => user.choose("#publish"));
    assert.equal(name, "frequences.html");
    assert.match(html, /<pre class="printed">\nVRAI/);
    const other = await open(write(name, html), { hash: "#step=end" });
    assert.equal(await other.text("#output .screen"), "n ? 7\nVRAI\n");
  });

  it("keeps as text a program, its name, its input and a link", async (open) => {
    const markup = "</script></pre><!--/algo:plain--><img src=x onerror=alert(1)>{{core}}$&&amp";
    const name = "<img src=x onerror=alert(2)>.algo";
    const lines = [
      `// ${markup}`,
      "//@ cas : <u>1",
      "Fonction F(x)",
      "Retourner x",
      "FinFonction",
      "Lire a",
      `Écrire F(a), "${markup}"`,
      "Écrire a - 1",
    ];
    const user = await open(makePage(write(name, lines.join("\n")), "--input", "<i>a;b</i>"), {
      hash: "#step=end",
    });
    // The course has pictures of its own.
    const tags = "img:not(article img[src^='data:image/svg+xml']), i, u";
    const isText = async (user) => assert.deepEqual(await user.texts(tags), []);
    assert.ok((await user.page.title()).startsWith(name));
    assert.deepEqual([await user.text("#title"), await user.code()], [name, lines.join("\n")]);
    assert.deepEqual(await user.texts("#plain li"), lines);
    assert.equal(await user.text("#output .output"), `<i>a;b</i> ${markup}\n`);
    assert.equal(await user.text("#calls .label"), 'F("<i>a;b</i>")');
    await user.click("[aria-controls=trace]");
    await user.click("#open-programs");
    await isText(user);

    await user.press("Escape");
    const [, html] = await user.download(() => user.choose("#publish"));
    const fields = new URLSearchParams({
      input: markup,
      budget: markup,
      typed: markup,
      seed: markup,
    });
    const linked = await open(write("copie.html", html), { hash: `#${fields}` });
    assert.match(await linked.text(".verdict"), /^Le budget « <\/script>/);
    await isText(linked);
    await isText(await open(WORKSHOP, { hash: `#file=${encodeURIComponent(markup)}` }));
  });
});

inBrowsers(
  (it) => {
    it("is what `algo page` writes", async (open) => {
      const html = write("atelier.html", "");
      assert.equal(algo("page", "-o", [html]).status, 0);
      assert.ok(readFileSync(html).equals(readFileSync(WORKSHOP)));
      const user = await open(html);
      await user.click("#open-manual");
      const each = (selector, name) =>
        user.page.$$eval(selector, (all, name) => all.map((one) => one.getAttribute(name)), name);
      const [links, places] = [[], new Set()];
      for (const page of await each("#manual-nav a", "href")) {
        await user.click(`#manual-nav a[href='${page}']`);
        links.push(...(await each("#manual-pane a[href*='/']", "href")));
        for (const id of await each("#manual-pane [id]", "id")) places.add(`#${id}`);
      }
      assert.ok(links.length > 20);
      assert.deepEqual(
        links.filter((link) => !places.has(link)),
        [],
      );
      await user.click("a[href='#licences']");
      assert.match(await user.text("#manual-pane"), /@codemirror\/view.*Marijn Haverbeke.*serde/s);
    });
  },
  ["chromium"],
);
