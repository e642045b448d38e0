// Compiles the crate to WebAssembly.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { ROOT, read } from "./files";

const TARGET = "wasm32-unknown-unknown";
const SMALLER = [
  // A fifth of what LLVM allows an `#[inline]` function. The hot paths say `#[inline(always)]`.
  "-Cllvm-args=-inlinehint-threshold=70",
  "-Clink-arg=--compress-relocations",
];
export const BUILD = ["--locked", "--no-default-features", "--target", TARGET];

export function cargo(command: string[], env: NodeJS.ProcessEnv = {}): string {
  return execFileSync(join(ROOT, ".ci/cross-cargo"), [TARGET, ...command], {
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

export function compileCore(): Buffer<ArrayBuffer> {
  const mebibytes = /WASM_STACK_BYTES: usize = (\d+) \* MIB/.exec(read("src/base/limits.rs"))?.[1];
  if (!mebibytes) throw new Error("limits.rs no longer gives the size of the stack");
  cargo(["fetch", "--locked"]);

  // A panic's message holds its path, and the page must not name the machine that built it.
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  const target = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
  const folders = [ROOT, target, ...readdirSync(registries).map((name) => join(registries, name))];
  const flags = folders.map((folder) => `--remap-path-prefix=${folder}=.`);

  const messages = cargo(
    [
      ...["rustc", "--lib", "--crate-type", "cdylib", "--profile", "playground", ...BUILD],
      ...["--message-format", "json-render-diagnostics"],
      ...["--", `-Clink-arg=-zstack-size=${Number(mebibytes) << 20}`, ...SMALLER],
    ],
    { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  );
  const path = /"([^"]+\/algo\.wasm)"/.exec(messages)?.[1];
  if (!path) throw new Error("cargo made no WebAssembly module");
  const core = readFileSync(path);
  if ([...folders, registries].some((folder) => core.includes(`${folder}/`))) {
    throw new Error("the WebAssembly module holds a path of this machine");
  }
  return core;
}
