import type { Edit } from '../annotations/annotations';
import type { AnnotatedTrace } from '../exit/annotated-trace';
import type { Written } from '../exports/output-folder';
import type { Preview } from '../exports/preview';
import type { TraceKey } from '../table/row';
import type { TableApi } from '../table/table-api';
import type { Anchor } from './source-notes';
import type {
  Origin,
  Progress,
  SimilarityResult,
  SourceState,
  ThresholdChanges,
} from './viewer-api';

/** The caller numbers each opening of a source, and each long job, so that events can name them. */
export type Id = number;

export interface OpenRequest {
  source: { path: string } | { name: string; text: string };
  /** Settings as the user typed them; the engine checks them. */
  options: Record<string, unknown>;
  proxy?: string;
  /** False in an untrusted workspace, where nothing may connect. */
  mayEmbed: boolean;
}

export interface ExportKind {
  kind: string;
  title: string;
  description: string;
  /** Whether the user sees a preview before it is written. */
  reviewed: boolean;
  /** Whether it can take a trace's own answer for a missing gold one. */
  acceptsUnverified: boolean;
}

export interface ExportRequest {
  source: Id;
  kind: string;
  /** One trace; all of them when absent. */
  trace?: TraceKey;
  thresholds: ThresholdChanges;
  options: Record<string, unknown>;
}

/** What the engine's process does for the extension. */
export interface EngineApi {
  /** Resolves when the whole source has been analysed, or closed. */
  open(source: Id, request: OpenRequest): Promise<SourceState>;
  close(source: Id): Promise<void>;
  table(source: Id, question: keyof TableApi, parameters: unknown[]): Promise<unknown>;
  setThresholds(source: Id, thresholds: ThresholdChanges): Promise<void>;
  pause(source: Id, paused: boolean): Promise<void>;
  trace(source: Id, key: TraceKey): Promise<AnnotatedTrace>;
  origin(source: Id, key: TraceKey): Promise<Origin>;
  findTrace(source: Id, traceId: string, likelyKey: TraceKey | null): Promise<TraceKey | null>;
  annotate(source: Id, key: TraceKey, edit: Edit): Promise<{ anchor: Anchor; inverse: Edit }>;
  /** Undoes or redoes an annotation. */
  amend(source: Id, anchor: Anchor, edit: Edit): Promise<void>;
  similarity(job: Id, source: Id, key: TraceKey): Promise<SimilarityResult>;
  exportKinds(): ExportKind[];
  countWithoutGold(request: ExportRequest): Promise<number>;
  previewExport(job: Id, request: ExportRequest): Promise<Preview>;
  writeExport(job: Id, request: ExportRequest, folder: string): Promise<Written>;
  cancel(job: Id): void;
}

export interface EngineEvents {
  sourceChanged(source: Id, state: SourceState): void;
  progress(job: Id, progress: Progress): void;
}
