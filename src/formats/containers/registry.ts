import type { Container } from './container';
import { jsonLines } from './json-lines';
import { jsonValues } from './json-values';
import { plainText } from './plain-text';

/** The first that recognises a file reads it. */
export const CONTAINERS: readonly Container[] = [jsonLines, jsonValues, plainText];
