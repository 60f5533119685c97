import { fork, type ChildProcess } from 'node:child_process';
import { createBirpc, type BirpcReturn } from 'birpc';
import * as vscode from 'vscode';
import type { EngineApi, EngineEvents, Id } from '../engine/engine-api';
import type { Progress, SourceState } from '../engine/viewer-api';

type Engine = BirpcReturn<EngineApi, EngineEvents>;

/** The engine's child process, started on first use and again after it dies. */
export class EngineProcess implements vscode.Disposable {
  private running?: { child: ChildProcess; engine: Engine };
  private lastId = 0;
  private readonly sourceListeners = new Map<Id, (state: SourceState) => void>();
  private readonly progressListeners = new Map<Id, (progress: Progress) => void>();
  private readonly stopped = new vscode.EventEmitter<void>();
  /** Fires when the process dies, and with it every open source. */
  readonly onDidStop = this.stopped.event;

  constructor(
    private readonly script: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  get api(): Engine {
    this.running ??= this.start();
    return this.running.engine;
  }

  /** Numbers a source, whose changes go to `listener` until it is closed. */
  addSource(listener: (state: SourceState) => void): Id {
    this.sourceListeners.set(++this.lastId, listener);
    return this.lastId;
  }

  closeSource(source: Id): void {
    this.sourceListeners.delete(source);
    void this.running?.engine.close(source);
  }

  async runJob<T>(
    start: (job: Id) => Promise<T>,
    onProgress: (progress: Progress) => void,
    token: vscode.CancellationToken,
  ): Promise<T> {
    const job = ++this.lastId;
    this.progressListeners.set(job, onProgress);
    const cancellation = token.onCancellationRequested(() => this.running?.engine.cancel(job));
    try {
      return await start(job);
    } finally {
      cancellation.dispose();
      this.progressListeners.delete(job);
    }
  }

  dispose(): void {
    this.stopped.dispose();
    this.running?.child.kill();
  }

  private start() {
    const child = fork(this.script, {
      // The extension host's own flags, such as its debugger port, must not be inherited.
      execArgv: [],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const events: EngineEvents = {
      sourceChanged: (source, state) => this.sourceListeners.get(source)?.(state),
      progress: (job, progress) => this.progressListeners.get(job)?.(progress),
    };
    const engine = createBirpc<EngineApi, EngineEvents>(events, {
      post: (message: object) => child.send(message),
      on: (receive) => child.on('message', receive),
      eventNames: ['close', 'cancel'],
      timeout: -1,
    });

    const stop = (cause: string) => {
      if (this.running?.child !== child) return;
      this.running = undefined;
      this.log.error(`The engine stopped: ${cause}`);
      this.stopped.fire();
      engine.$close(new Error(`ThinkScope's engine stopped (${cause})`));
    };
    child.stderr?.setEncoding('utf8').on('data', (text: string) => this.log.warn(text.trimEnd()));
    child.on('error', (error) => stop(error.message));
    child.on('exit', (code, signal) => stop(signal ?? `exit code ${code}`));
    return { child, engine };
  }
}
