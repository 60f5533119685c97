import type { Container } from './containers/container';
import { jsonLines } from './containers/json-lines';
import { jsonValues } from './containers/json-values';
import { plainText } from './containers/plain-text';
import { annotated } from './shapes/annotated';
import { bareText } from './shapes/bare-text';
import { flatRecord } from './shapes/flat-record';
import type { Shape } from './shapes/shape';

// In each list, the first that recognises the input reads it.

export const CONTAINERS: readonly Container[] = [jsonLines, jsonValues, plainText];

export const SHAPES: readonly Shape[] = [annotated, bareText, flatRecord];
