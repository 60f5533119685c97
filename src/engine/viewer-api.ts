import type { AnnotatedTrace } from '../exit/annotated-trace';
import type { TraceRow } from '../exit/trace-row';
import type { Thresholds } from '../exit/thresholds';
import type { Problem } from '../formats/problem';

/** The file, selection or clipboard text on screen. */
export interface SourceState {
  /** Changes when another source is opened or this one is read again. */
  generation: number;
  name: string;
  /** How many traces have been analysed so far. */
  traces: number;
  done: boolean;
  /** A model download that the analysis is waiting for. */
  activity?: Progress;
  /** The records that could not be read. */
  problems: Problem[];
}

/** The thresholds that the user has moved; the rest are each trace's own. */
export type ThresholdChanges = Partial<Thresholds>;

export type SimilarityResult =
  | { embedder: string; values: (number | null)[] }
  /** Why there is no curve, in words for the user. */
  | { missing: string };

export interface Progress {
  message: string;
  /** From 0 to 1, where known. */
  share?: number;
}

export interface ViewerSelection {
  /** The trace on screen, from 0. */
  trace: number;
  thresholds: ThresholdChanges;
}

export type ViewerCommand =
  'openFile' | 'openExample' | 'analyzeClipboard' | 'openInTab' | 'export';

/** What the viewer asks of its host: VS Code, or the HTML report. */
export interface ViewerHost {
  /** The viewer speaks first. `source` is null while nothing is open. */
  ready(): Promise<{ source: SourceState | null; commands: ViewerCommand[] }>;
  /** The rows from `start` on, as far as they have been analysed. */
  rows(start: number, thresholds: ThresholdChanges): Promise<TraceRow[]>;
  trace(index: number): Promise<AnnotatedTrace>;
  /** May download a model first. A later call supersedes it. */
  similarity(index: number): Promise<SimilarityResult>;
  /** Tells the host what an export of "this trace" means. */
  select(selection: ViewerSelection): Promise<void>;
  run(command: ViewerCommand): Promise<void>;
}

/** What the host tells the viewer. */
export interface ViewerEvents {
  sourceChanged(source: SourceState | null): void;
  similarityProgress(progress: Progress): void;
}
