// The core in a Worker, with its copy of the teacher's files kept up to date.
import type { Answer, Request, RequestKind, Volume } from "../../core/protocol";
import type { Runner } from "../../core/runner";
import { bytesOf } from "./picking";

/** A file of the device is only read when it is needed. */
type Contents = Uint8Array | Blob;
type Files = Map<string, Contents>;

export class Mirror {
  private sent: Partial<Record<Volume, Files>> = {};
  private life = 0;
  /** One request at a time, so that none meets a core that has just lost its files. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly runner: Runner,
    private readonly volumes: () => Partial<Record<Volume, Files>>,
  ) {}

  ask<K extends RequestKind>(kind: K, request: Request<K>, file?: Contents): Promise<Answer<K>> {
    const answer = this.queue.then(async () => {
      await this.catchUp();
      return this.runner.ask(kind, request, { file: file && (await bytesOf(file)) });
    });
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  /** Gives up the request under way. */
  stop(): void {
    this.runner.stop();
  }

  private async catchUp(): Promise<void> {
    if (this.life !== this.runner.life) [this.sent, this.life] = [{}, this.runner.life];
    for (const [volume, files] of Object.entries(this.volumes()) as [Volume, Files][]) {
      const sent = (this.sent[volume] ??= new Map<string, Contents>());
      const paths = [...sent.keys()].filter((path) => !files.has(path));
      if (paths.length) await this.runner.ask("remove", { volume, paths });
      for (const path of paths) sent.delete(path);
      for (const [path, file] of files) {
        if (sent.get(path) === file) continue;
        await this.runner.ask("put", { volume, path }, { file: await bytesOf(file) });
        sent.set(path, file);
      }
    }
  }
}
