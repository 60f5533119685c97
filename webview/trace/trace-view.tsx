import type { ComponentChildren } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { buildTimeline } from '../../src/charts/timeline';
import type { Progress, ThresholdChanges, ViewerHost } from '../../src/engine/viewer-api';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { counted } from '../../src/trace/wording';
import { hasDraft, NoteBox } from '../annotate/note-box';
import { Review } from '../annotate/review';
import { StepTools } from '../annotate/step-tools';
import { useAnnotating, type Annotating } from '../annotate/use-annotating';
import { Charts } from '../charts/charts';
import { Fold, Notice } from '../controls';
import { StepList } from '../steps/step-list';
import { preview } from '../text/preview';
import { TraceImage } from '../text/trace-image';
import { TraceText } from '../text/trace-text';
import { revealedStep, type Cursor, type Reveal } from './cursor';
import { OtherFields } from './record-folds';
import { Summary } from './summary';
import { ThresholdControls } from './threshold-controls';
import { useSimilarity } from './use-similarity';

interface Props {
  host: Pick<ViewerHost, 'similarity'>;
  /** Absent where annotations are only shown. */
  annotating?: Annotating;
  mapping?: ComponentChildren;
  index: number;
  trace: AnnotatedTrace;
  reveal?: Reveal;
  changes: ThresholdChanges;
  progress: Progress | null;
  showsThresholds: boolean;
  onChanges: (changes: ThresholdChanges) => void;
  onToggleThresholds: () => void;
  onToggleRaw: () => void;
}

export function TraceView(props: Props) {
  const { host, annotating, index, trace, reveal, changes, progress, showsThresholds } = props;
  const timeline = useMemo(
    () => buildTimeline(trace, { ...trace.exit.thresholds, ...changes }),
    [trace, changes],
  );
  const similarity = useSimilarity(host, index, trace, progress);
  const [cursor, setCursor] = useState<Cursor>({ step: 1, reveal: 'none' });
  useEffect(() => {
    const step = reveal && revealedStep(trace, reveal);
    if (step) setCursor({ step, reveal: 'top' });
  }, [reveal]);
  const [editsNote, setEditsNote] = useState(() => !!annotating && hasDraft(trace));
  useAnnotating(annotating, trace, [cursor, setCursor], () => setEditsNote(true));
  const note = trace.annotations?.note ?? '';
  const closeNote = (text: string) => {
    setEditsNote(false);
    if (text !== note) annotating?.save({ kind: 'note', value: text || null });
  };
  const hasSteps = trace.steps.length > 0;
  const matchedIn = reveal?.match?.field;

  return (
    <article class="trace" aria-label={`Trace ${trace.id}`} data-testid="trace">
      <Summary
        timeline={timeline}
        onCursor={setCursor}
        noteBox={editsNote && <NoteBox trace={trace} note={note} onClose={closeNote} />}
      >
        {annotating && <Review trace={trace} onAction={annotating.ask} onEdit={annotating.save} />}
      </Summary>
      <div class={hasSteps ? 'trace-body' : 'trace-body stepless'}>
        <div class="overview">
          {!hasSteps && <NoSteps status={trace.status} />}
          <TextFold title="Context" text={trace.context} open={false} />
          <TextFold
            title="Question"
            text={trace.question}
            open={!hasSteps || matchedIn === 'question'}
          />
          <Images addresses={trace.images ?? []} />
          <TextFold title="Reply" text={trace.reply} open={!hasSteps || matchedIn === 'reply'} />
          {hasSteps && (
            <>
              <Charts {...{ timeline, similarity, cursor }} onCursor={setCursor} />
              <ThresholdControls
                timeline={timeline}
                changes={changes}
                open={showsThresholds}
                onToggle={props.onToggleThresholds}
                onChanges={props.onChanges}
              />
            </>
          )}
          <div class="record-folds">
            {props.mapping}
            <OtherFields fields={trace.fields} />
          </div>
        </div>
        {hasSteps && (
          <StepList
            timeline={timeline}
            cursor={cursor}
            onCursor={setCursor}
            onToggleRaw={props.onToggleRaw}
          >
            {annotating && (
              <StepTools trace={trace} number={cursor.step} onAction={annotating.ask} />
            )}
          </StepList>
        )}
      </div>
    </article>
  );
}

function TextFold({ title, text, open }: { title: string; text?: string; open: boolean }) {
  if (!text) return null;
  return (
    <Fold title={title} preview={preview(text)} open={open} testId={title.toLowerCase()}>
      <TraceText text={text} />
    </Fold>
  );
}

function Images({ addresses }: { addresses: string[] }) {
  if (addresses.length === 0) return null;
  return (
    <Fold title="Images" preview={counted(addresses.length, 'image')} open testId="images">
      <div class="images">
        {addresses.map((address, index) => (
          <TraceImage address={address} alt={`Image ${index + 1} of the record`} />
        ))}
      </div>
    </Fold>
  );
}

function NoSteps({ status }: Pick<AnnotatedTrace, 'status'>) {
  return (
    <Notice kind="info" title="No steps to show">
      <p>
        {status === 'withheld'
          ? 'The record holds only the reply. Use a model or a provider that returns its thinking.'
          : 'The thinking is empty. Turn thinking on when you generate, and save it with the reply.'}
      </p>
    </Notice>
  );
}
