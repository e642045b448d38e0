// The French manual, as one article for each page. Its links lead within the playground.
import { Marked } from "marked";
import { escape, read } from "./files";

export const PAGES = [
  "atelier",
  "langage",
  "erreurs",
  "guide",
  "enseigner",
  "chapitres",
  "correction",
  "terminal",
  "scripts",
];

/** As GitHub makes them, so that the same links work on both. */
const slug = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} -]/gu, "")
    .replaceAll(" ", "-");

function article(page: string): string {
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const [tag, id] = [`h${depth + 1}`, `${page}/${slug(text)}`];
        return `<${tag} id="${id}" tabindex="-1">${this.parser.parseInline(tokens)}</${tag}>\n`;
      },
      link({ href, tokens }) {
        const [, file, anchor] = /^(?:(\w+)\.md)?(?:#(.*))?$/.exec(href) ?? [href, href];
        const [text, target] = [this.parser.parseInline(tokens), file ?? page];
        if (!PAGES.includes(target)) return text;
        return `<a href="#${target}${anchor ? `/${escape(anchor)}` : ""}">${text}</a>`;
      },
      image: () => "",
      code({ text, lang = "" }) {
        // An example that needs an option would not do here what the text says.
        const kind = /^algo( faux| juste)?$/.test(lang) ? ' class="example"' : "";
        return `<pre tabindex="0"${kind}>${escape(text)}</pre>\n`;
      },
    },
  });
  const html = marked.parse(read(`docs/${page}.md`), { async: false });
  return `<article data-page="${page}">\n${html}</article>\n`;
}

export const manual = (): string => PAGES.map(article).join("");
