import { once } from 'node:events';
import type { Progress } from '../engine/viewer-api';
import { percent } from '../trace/wording';

let statusShown = false;
let lastMessage = '';

/** Replaces control characters, with which a trace could drive the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');
}

export async function print(text: string | Uint8Array): Promise<void> {
  if (process.stdout.isTTY) clearStatus();
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function warn(message: string): void {
  clearStatus();
  process.stderr.write(`${printable(message)}\n`);
}

/** One line that rewrites itself, shown only on a terminal. */
export function showStatus(text: string): void {
  if (!process.stderr.isTTY) return;
  clearStatus();
  process.stderr.write(printable(text).slice(0, process.stderr.columns - 1));
  statusShown = true;
}

export function clearStatus(): void {
  if (!statusShown) return;
  process.stderr.clearLine(0);
  process.stderr.cursorTo(0);
  statusShown = false;
}

export function showDownload({ message, share }: Progress): void {
  if (process.stderr.isTTY)
    showStatus(share === undefined ? message : `${message} ${percent(share)}`);
  else if (message !== lastMessage) warn(message);
  lastMessage = message;
}
