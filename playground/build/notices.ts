// The licences of the libraries that the page holds, each text once.
import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { BUILD, cargo } from "./core";
import { escape, read } from "./files";

interface Library {
  name: string;
  version: string;
  license: string;
  folder: string;
  main?: string;
}

function crates(): Library[] {
  const tree = ["tree", ...BUILD, "--edges", "normal,no-proc-macro", "--prefix", "none"];
  const linked = cargo(tree).split("\n").slice(1);
  const { packages } = JSON.parse(cargo(["metadata", "--locked", "--format-version", "1"])) as {
    packages: (Library & { manifest_path: string })[];
  };
  return packages
    .filter(({ name, version }) => linked.some((line) => line.startsWith(`${name} v${version}`)))
    .map((library) => ({ ...library, folder: dirname(library.manifest_path) }));
}

function packages(bundled: string[]): Library[] {
  const folders = bundled.flatMap(
    (path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  return [...new Set(folders)].sort().map((folder) => ({
    ...(JSON.parse(read(resolve(folder, "package.json"))) as Library),
    folder: resolve(folder),
  }));
}

/** Where there is a choice of licences, the page takes MIT. */
function licence({ folder, license, main }: Library): string {
  const names = readdirSync(folder).filter((name) => /^(licen[sc]e|copying|notice)/i.test(name));
  const hasChoice = names.some((name) => /mit/i.test(name));
  const texts = names
    .filter((name) => !(hasChoice && /apache/i.test(name)))
    .sort()
    .map((name) => read(join(folder, name)).replaceAll("\r\n", "\n").trim());
  const banner = main && /^\/\*!(.*?)\*\//s.exec(read(join(folder, main)))?.[1];
  return texts.join("\n\n") || `Licence : ${license}${banner ?? ""}`;
}

/** `bundled` are the paths of the scripts' sources. */
export function notices(bundled: string[]): string {
  const holders = new Map<string, string[]>();
  for (const library of [...packages(bundled), ...crates()]) {
    const text = licence(library);
    holders.set(text, [...(holders.get(text) ?? []), `${library.name} ${library.version}`]);
  }
  const sections = [...holders].map(
    ([text, names]) =>
      `<details><summary>${escape(names.join(", "))}</summary>` +
      `<pre lang="en" tabindex="0">${escape(text)}</pre></details>\n`,
  );
  return `<article data-page="licences">
<h2 tabindex="-1">Licences</h2>
<p>Cette page contient la bibliothèque standard de Rust (© The Rust Project Developers, licence MIT)
et les bibliothèques suivantes.</p>
${sections.join("")}</article>\n`;
}
