import { describeBinary } from '../binary-kinds';
import { capturedStream } from './captured-stream';
import type { Container } from './container';
import { csv } from './csv';
import { inspectLog } from './inspect-log';
import { jsonLines } from './json-lines';
import { jsonValues } from './json-values';
import { parquet } from './parquet';
import { plainText } from './plain-text';

const BINARY: readonly Container[] = [parquet, inspectLog];
const TEXT: readonly Container[] = [capturedStream, jsonLines, jsonValues, csv, plainText];

/** The first container that recognises a file. Throws, saying what the file is, if none does. */
export function containerOf(head: Buffer, extension: string): Container {
  const binary = describeBinary(head);
  const text = head.toString();
  const found = (binary ? BINARY : TEXT).find((kind) => kind.recognises(text, extension));
  if (!found) throw new Error(binary);
  return found;
}
