import type { Edit } from '../annotations/annotations';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import type { Thresholds } from '../exit/thresholds';
import type { Problem } from '../formats/problem';
import type { TraceKey } from '../table/row';
import type { TableApi } from '../table/table-api';

/** The file, folder, selection or clipboard text on screen. */
export interface SourceState {
  /** Changes when another source is opened or this one is read again. */
  generation: number;
  name: string;
  /** How many records have been found, and how many of them have rows that are up to date. */
  records: number;
  scored: number;
  /** How many traces those rows hold; a record may hold several. */
  traces: number;
  /** Whether every record has been found and scored. */
  done: boolean;
  /** Scoring, or a download that it waits for; absent when done. */
  activity?: Progress;
  secondsLeft?: number;
  paused: boolean;
  /** Changes whenever the table's answers may have. */
  revision: number;
  /** Changes whenever an annotation does: by an edit, an undo or another window. */
  annotationRevision: number;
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
  /** The trace on screen. */
  trace: TraceKey;
  thresholds: ThresholdChanges;
}

/** Where a trace came from, and which of its record's fields were read as what. */
export interface Origin {
  /** In a folder, the file's path inside it. */
  file?: string;
  line: number;
  /** Null when the record could not be read. */
  shape: string | null;
  fields: { role: string; title: string; path: string | null; chosenByUser: boolean }[];
  /** The paths that the user could choose. */
  choices: { path: string; sample: string }[];
}

export interface StepLink {
  trace: TraceKey;
  /** From 1. */
  step: number | null;
}

/** A chart or table that the viewer has drawn up for the user to keep. */
export interface SavedFile {
  name: string;
  data: string;
  encoding: 'utf8' | 'base64';
}

export type ViewerCommand =
  | 'openFile'
  | 'openFolder'
  | 'openExample'
  | 'analyzeClipboard'
  | 'openInTab'
  | 'mapFields'
  | 'chooseGold'
  | 'export';

export type AskTable = <Question extends keyof TableApi>(
  question: Question,
  ...parameters: Parameters<TableApi[Question]>
) => Promise<Awaited<ReturnType<TableApi[Question]>>>;

/** What the viewer asks of its host: VS Code, or the HTML report. */
export interface ViewerHost {
  /** The viewer speaks first. `source` is null while nothing is open. */
  ready(): Promise<{ source: SourceState | null; commands: ViewerCommand[]; reveal?: StepLink }>;
  table: AskTable;
  /** With the user's annotations. It does not wait for the trace's row. */
  trace(key: TraceKey): Promise<AnnotatedTrace>;
  /** May download a model first. A later call supersedes it. */
  similarity(key: TraceKey): Promise<SimilarityResult>;
  /** Tells the host what "this trace" means, and the thresholds for the table and exports. */
  select(selection: ViewerSelection): Promise<void>;
  run(command: ViewerCommand): Promise<void>;
  save(file: SavedFile): Promise<void>;
}

/** What only VS Code offers; a report is read-only. */
export interface EditingHost {
  origin(key: TraceKey): Promise<Origin>;
  /** Resolves once the edit is on disk and on VS Code's undo stack. */
  annotate(key: TraceKey, edit: Edit): Promise<void>;
  /** For the sidebar, which has no document for VS Code to keep a stack for. */
  history(direction: 'undo' | 'redo'): Promise<void>;
  copyLink(link: StepLink): Promise<void>;
  pauseScoring(paused: boolean): Promise<void>;
}

/** What the host tells the viewer. */
export interface ViewerEvents {
  sourceChanged(source: SourceState | null): void;
  similarityProgress(progress: Progress): void;
  /** A link was opened, or an annotation undone. */
  reveal(link: StepLink): void;
}
