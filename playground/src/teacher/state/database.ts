// The teacher's course in IndexedDB, byte for byte. Other tabs hear of each change.
import { createStore, entries, promisifyRequest } from "idb-keyval";

const VERSION = 1;
const [HEADING, FILE] = ["cours", "fichier/"];

export type Bytes = Uint8Array<ArrayBuffer>;
/** The new bytes of each path, or `null` for a file that goes. */
export type Changes = Map<string, Bytes | null>;

export interface Heading {
  name: string;
  /** Whether the teacher has a copy of it as it stands. */
  isSaved: boolean;
}

export class Database {
  private readonly store = createStore("algo-cours", "fichiers");
  private readonly channel = new BroadcastChannel("algo-cours");
  /** What a later version has written is left as it is. */
  private isOurs = true;

  constructor(onOtherTab: () => void) {
    this.channel.onmessage = onOtherTab;
  }

  /** `null` if the browser refuses. */
  async read(): Promise<{ heading?: Heading; files: Map<string, Bytes> } | null> {
    try {
      const all = new Map(await entries<string, unknown>(this.store));
      const heading = all.get(HEADING) as (Heading & { version: number }) | undefined;
      this.isOurs = (heading?.version ?? VERSION) === VERSION;
      const files = [...all].flatMap(([key, bytes]) =>
        key.startsWith(FILE) ? [[key.slice(FILE.length), bytes as Bytes] as const] : [],
      );
      return this.isOurs ? { heading, files: new Map(files) } : null;
    } catch {
      return null;
    }
  }

  /** All of it is written, or none. Returns which. */
  async write(heading: Heading, changes: Changes): Promise<boolean> {
    if (!this.isOurs) return false;
    try {
      await this.store("readwrite", (store) => {
        store.put({ ...heading, version: VERSION }, HEADING);
        for (const [path, bytes] of changes) {
          if (bytes) store.put(bytes, FILE + path);
          else store.delete(FILE + path);
        }
        return promisifyRequest(store.transaction);
      });
      this.channel.postMessage(null);
      return true;
    } catch {
      return false;
    }
  }
}
