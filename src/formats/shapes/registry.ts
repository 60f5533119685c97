import { annotated } from './annotated';
import { bareText } from './bare-text';
import { flatRecord } from './flat-record';
import type { Shape } from './shape';

/** The first that recognises a record reads it. */
export const SHAPES: readonly Shape[] = [annotated, bareText, flatRecord];
