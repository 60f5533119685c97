import { unwatchFile, watchFile } from 'node:fs';
import type { Edit } from '../annotations/annotations';
import { Sidecar } from '../corpus/sidecar';
import type { Problem } from '../formats/problem';

/** Polled, because network file systems send no events. */
const POLL_MS = 700;

/** Names a trace in a way that outlasts reading its file again. */
export interface Anchor {
  path: string | null;
  hash: string;
}

/** The sidecars of a source's files. */
export class SourceNotes {
  private readonly opening = new Map<string | null, Promise<Sidecar>>();
  private readonly opened = new Set<Sidecar>();
  private stopWatching = () => {};
  private watched?: Sidecar;
  private closed = false;

  /** `onChange` gets the content hashes of the traces whose annotations changed. */
  constructor(private readonly onChange: (hashes: string[]) => void) {}

  get problems(): Problem[] {
    return [...this.opened].flatMap(({ problems }) => problems);
  }

  sidecarOf(path: string | null): Promise<Sidecar> {
    const sidecar =
      this.opening.get(path) ??
      Sidecar.open(path).then((opened) => (this.opened.add(opened), opened));
    this.opening.set(path, sidecar);
    return sidecar;
  }

  async edit({ path, hash }: Anchor, edit: Edit): Promise<void> {
    this.report(await (await this.sidecarOf(path)).append(hash, edit));
  }

  /** Follows what other windows write about this file, in place of the file followed before. */
  async follow(path: string | null): Promise<void> {
    const sidecar = await this.sidecarOf(path);
    if (sidecar === this.watched || this.closed) return;
    this.stopWatching();
    const reload = () => void sidecar.reload().then((hashes) => this.report(hashes));
    for (const file of sidecar.paths)
      watchFile(file, { interval: POLL_MS, persistent: false }, reload);
    this.watched = sidecar;
    this.stopWatching = () => sidecar.paths.forEach((file) => unwatchFile(file, reload));
    this.report(await sidecar.reload());
  }

  async reloadAll(): Promise<void> {
    for (const sidecar of this.opened) this.report(await sidecar.reload());
  }

  close(): void {
    this.closed = true;
    this.stopWatching();
  }

  private report(hashes: string[]): void {
    if (hashes.length > 0) this.onChange(hashes);
  }
}
