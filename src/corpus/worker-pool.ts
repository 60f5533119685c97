import { availableParallelism } from 'node:os';
import { parentPort, Worker, type TransferListItem } from 'node:worker_threads';

/** A scoring thread takes about 70 MB, and the whole process is to stay under 600. */
const MAX_THREADS = 5;

export const THREADS = Math.min(availableParallelism(), MAX_THREADS);

type Reply<Result> = { result: Result } | { error: unknown };

interface Thread<Result> {
  worker: Worker;
  /** A thread answers in order. */
  waiting: { resolve: (result: Result) => void; reject: (error: unknown) => void }[];
}

/** Worker threads that start as they are needed. Their script calls `serveTasks`. */
export class WorkerPool<Task, Result> {
  private threads: Thread<Result>[] = [];

  constructor(
    /** The name of a bundle that is built beside this one. */
    private readonly script: string,
    private readonly workerData?: unknown,
    private readonly size = THREADS,
  ) {}

  run(task: Task, transfer: TransferListItem[] = []): Promise<Result> {
    const [leastBusy] = this.threads.toSorted((a, b) => a.waiting.length - b.waiting.length);
    const available = leastBusy?.waiting.length === 0 || this.threads.length >= this.size;
    const { worker, waiting } = available && leastBusy ? leastBusy : this.start();
    return new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      worker.ref();
      worker.postMessage(task, transfer);
    });
  }

  /** Ends the threads, even in the middle of a task, whose promise then rejects. */
  close(): void {
    for (const { worker } of this.threads.splice(0)) void worker.terminate();
  }

  private start(): Thread<Result> {
    const worker = new Worker(new URL(this.script, import.meta.url), {
      workerData: this.workerData,
    });
    const thread: Thread<Result> = { worker, waiting: [] };
    this.threads.push(thread);

    worker.on('message', (reply: Reply<Result>) => {
      const caller = thread.waiting.shift();
      if (thread.waiting.length === 0) worker.unref();
      if ('result' in reply) caller?.resolve(reply.result);
      else caller?.reject(reply.error);
    });
    const fail = (error: Error) => {
      this.threads = this.threads.filter((other) => other !== thread);
      for (const { reject } of thread.waiting.splice(0)) reject(error);
    };
    worker.on('error', fail);
    worker.on('exit', () => fail(new Error('a worker thread was stopped')));
    return thread;
  }
}

/** Answers a pool's tasks, one at a time. */
export function serveTasks<Task, Result>(
  perform: (task: Task) => Result | Promise<Result>,
  transferOf: (result: Result) => TransferListItem[] = () => [],
): void {
  let queue = Promise.resolve();
  parentPort?.on('message', (task: Task) => {
    queue = queue.then(async () => {
      try {
        const result = await perform(task);
        parentPort?.postMessage({ result }, transferOf(result));
      } catch (error) {
        parentPort?.postMessage({ error });
      }
    });
  });
}
