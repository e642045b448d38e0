// Answers requests one after the other, away from the page. The first message is the module.
import { type Cause, Failure } from "./failure";
import { Instance } from "./instance";
import type { Message, News, Request, RequestKind } from "./protocol";

export interface Order {
  kind: RequestKind;
  request: Request<RequestKind>;
  /** The file that it is about. Safari does not let a Worker of a local page read a `Blob`. */
  file?: Uint8Array;
}

export type Reply =
  | { news: News }
  | { answer: unknown }
  | { cause: Cause; message: string; explanation: Message | null };

const reply = (message: Reply): void => postMessage(message);

let module: WebAssembly.Module;
let instance: Instance | undefined;
let queue = Promise.resolve();

async function ready(): Promise<Instance> {
  if (instance?.hasCrashed !== false) {
    // Its memory must be free before another is asked for.
    instance = undefined;
    instance = await Instance.start(module, (news) => reply({ news }));
  }
  return instance;
}

async function serve({ kind, request, file }: Order): Promise<void> {
  try {
    reply({ answer: await (await ready()).askDeeply(kind, request, file) });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const { cause, message } = error;
    const isWorded = cause === "stack" || cause === "memory";
    const explanation = isWorded ? await (await ready()).askDeeply("explain", cause) : null;
    reply({ cause, message, explanation });
  }
}

function giveUp(): void {
  const message = "Ce navigateur n'a pas pu démarrer l'interpréteur. Fermez d'autres onglets.";
  reply({ cause: "bug", message, explanation: null });
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Order>) => {
  if ("kind" in data) queue = queue.then(() => serve(data)).catch(giveUp);
  else module = data;
};
