import { useMemo, useState } from 'preact/hooks';
import { buildTimeline } from '../../src/charts/timeline';
import type { Progress, ThresholdChanges, ViewerHost } from '../../src/engine/viewer-api';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';

import { Charts } from '../charts/charts';
import { Fold, Notice } from '../controls';
import { StepList } from '../steps/step-list';
import { preview } from '../text/preview';
import { TraceText } from '../text/trace-text';
import type { Cursor } from './cursor';
import { Summary } from './summary';
import { ThresholdControls } from './threshold-controls';
import { useSimilarity } from './use-similarity';

interface Props {
  host: ViewerHost;
  index: number;
  trace: AnnotatedTrace;
  changes: ThresholdChanges;
  progress: Progress | null;
  showsThresholds: boolean;
  onChanges: (changes: ThresholdChanges) => void;
  onToggleThresholds: () => void;
  onToggleRaw: () => void;
}

export function TraceView(props: Props) {
  const { host, index, trace, changes, progress, showsThresholds } = props;
  const timeline = useMemo(
    () => buildTimeline(trace, { ...trace.exit.thresholds, ...changes }),
    [trace, changes],
  );
  const similarity = useSimilarity(host, index, trace, progress);
  const [cursor, setCursor] = useState<Cursor>({ step: 1, reveal: 'none' });
  const hasSteps = trace.steps.length > 0;

  return (
    <article class="trace" aria-label={`Trace ${trace.id}`} data-testid="trace">
      <Summary timeline={timeline} onCursor={setCursor} />
      <div class={hasSteps ? 'trace-body' : 'trace-body stepless'}>
        <div class="overview">
          {!hasSteps && <NoSteps status={trace.status} />}
          <TextFold title="Question" text={trace.question} open={!hasSteps} />
          <TextFold title="Context" text={trace.context} open={false} />
          <TextFold title="Reply" text={trace.reply} open={!hasSteps} />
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
        </div>
        {hasSteps && (
          <StepList
            timeline={timeline}
            cursor={cursor}
            onCursor={setCursor}
            onToggleRaw={props.onToggleRaw}
          />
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
