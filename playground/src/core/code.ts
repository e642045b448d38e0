// The core and the worker's script, from the page itself.
import { XzReadableStream } from "xz-decompress";
import { fromBase116 } from "./base116";
import { textOf, trusted } from "./load";

export interface Code {
  module: WebAssembly.Module;
  startWorker: () => Worker;
}

export async function loadCode(): Promise<Code> {
  const packed = new Blob([fromBase116(textOf("core"))]).stream();
  const module = await WebAssembly.compile(
    await new Response(new XzReadableStream(packed)).arrayBuffer(),
  );
  const url = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));
  const script = trusted("createScriptURL", url);
  return { module, startWorker: () => new Worker(script) };
}
