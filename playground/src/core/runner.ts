// The core in a Worker, for all that runs a program.
import { Failure } from "./failure";
import type { Code } from "./code";
import type { Answer, Job, News, Outcome, Request, RequestKind } from "./protocol";
import type { Order, Reply } from "./worker";

interface Pending {
  resolve: (answer: never) => void;
  reject: (failure: Failure) => void;
  onNews?: (news: News) => void;
  /** The latest, if it has yet to be told. */
  news?: News;
}

export class Runner {
  /** Changes each time the core forgets what it was told. */
  life = 0;
  private worker: Worker | null = null;
  private pending: Pending[] = [];

  constructor(private readonly code: Code) {}

  ask<K extends RequestKind>(
    kind: K,
    request: Request<K>,
    { file, onNews }: { file?: Uint8Array; onNews?: (news: News) => void } = {},
  ): Promise<Answer<K>> {
    return new Promise((resolve, reject) => {
      this.start().postMessage({ kind, request, file } satisfies Order);
      this.pending.push({ resolve, reject, onNews });
    });
  }

  /** A diagnosis goes further than its run, and must not cost it its result. */
  async run(job: Job, onNews?: (news: News) => void): Promise<Outcome> {
    try {
      return await this.ask("run", { job, diagnoses: true }, { onNews });
    } catch (error) {
      if (!(error instanceof Failure && error.explanation)) throw error;
      return this.ask("run", { job, diagnoses: false }, { onNews });
    }
  }

  /** A busy Worker hears nothing, so the only way to stop it is to end it. */
  stop(failure = new Failure("stopped")): void {
    if (!this.pending.length) return;
    this.worker?.terminate();
    this.worker = null;
    this.life++;
    for (const { reject } of this.pending.splice(0)) reject(failure);
  }

  private start(): Worker {
    if (this.worker) return this.worker;
    const worker = (this.worker = this.code.startWorker());
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.worker && this.hear(data);
    worker.onerror = worker.onmessageerror = () => {
      const advice = "Téléchargez la page, puis ouvrez-la depuis vos fichiers.";
      this.stop(new Failure("bug", `L'interpréteur n'a pas pu démarrer ici. ${advice}`));
    };
    worker.postMessage(this.code.module);
    return worker;
  }

  private hear(reply: Reply): void {
    if ("news" in reply) return this.tell(reply.news);
    const pending = this.pending.shift();
    if ("answer" in reply) return pending?.resolve(reply.answer as never);
    if (reply.cause !== "refusal") this.life++;
    pending?.reject(new Failure(reply.cause, reply.message, reply.explanation));
  }

  /** Only the latest, or a slow screen would fall further and further behind. */
  private tell(news: News): void {
    const [pending] = this.pending;
    if (!pending) return;
    const tellLatest = () => {
      if (pending === this.pending[0] && pending.news) pending.onNews?.(pending.news);
      delete pending.news;
    };
    if (!pending.news) setTimeout(tellLatest);
    pending.news = news;
  }
}
