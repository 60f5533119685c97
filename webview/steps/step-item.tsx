import { useState } from 'preact/hooks';
import { formatConfidence } from '../../src/charts/figures';
import { PHASES, phaseOf } from '../../src/charts/phases';
import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import type { Marker, Timeline } from '../../src/charts/timeline';
import { formatSaved } from '../../src/exit/headline';
import { isFlagged } from '../../src/exit/thresholds';
import { MarkerCard } from '../charts/marker-card';
import { Icon, SymbolIcon, VerdictSign } from '../controls';
import { Answer, TraceText } from '../text/trace-text';
import type { Cursor } from '../trace/cursor';
import { stepParts, type StepNote, type StepPart } from './step-notes';

interface Props {
  timeline: Timeline;
  number: number;
  notes: StepNote[];
  isInCode: (offset: number) => boolean;
  isCurrent: boolean;
  isCompared: boolean;
  onCompare: () => void;
  onCursor: (cursor: Cursor) => void;
}

export function StepItem(props: Props) {
  const { timeline, number, notes, isInCode, isCurrent, isCompared } = props;
  const { trace, thresholds } = timeline;
  const [explained, setExplained] = useState<number | null>(null);
  const step = trace.steps[number - 1];
  if (!step) return null;

  const phase = phaseOf(step, thresholds);
  // For a step that only the user calls a check, the detector's guess at its source means nothing.
  const hasSource = step.label === 'repeat' || isFlagged(step.redundancy, thresholds);
  const repeats = phase === 'repetition' && hasSource ? step.repeats : null;
  const repeated = repeats ? trace.steps[repeats - 1] : undefined;
  const parts = stepParts(timeline, number);
  // Tab visits only the current step's buttons; the arrow keys move between steps.
  const tabIndex = isCurrent ? 0 : -1;
  const explainedMarker = explained === null ? undefined : notes[explained]?.marker;
  // Cuts that end the step run under the repeated step too.
  const lastText = parts.findLastIndex(({ text }) => text);
  const cutLine = ({ cut }: StepPart) => cut && <CutLine marker={cut} timeline={timeline} />;
  const statedVerdict = trace.answers.find(({ text }) => text === step.stated)?.verdict;
  const hasProbes = notes.some(({ probe }) => probe);
  const chips = notes.map((note, index) => (
    <NoteChip
      note={note}
      tabIndex={tabIndex}
      isOpen={index === explained}
      onToggle={() => setExplained(index === explained ? null : index)}
    />
  ));

  return (
    <div class={phase === 'repetition' ? 'flagged' : undefined}>
      <div class="step-head">
        <span class="step-number">{number}</span>
        {step.label && (
          <span class="user-label" title="Your label" data-testid="label">
            <Icon name="edit" />
            {step.label}
          </span>
        )}
        {step.kind !== 'general' && <span>{PHASES[step.kind].label}</span>}
        {step.redundancy !== null && (
          <span>
            {phase === 'repetition' && !step.label ? 'redundant ' : 'redundancy '}
            {step.redundancy.toFixed(2)}
          </span>
        )}
        {repeats !== null && (
          <button
            class="link"
            tabIndex={tabIndex}
            aria-expanded={isCompared}
            onClick={props.onCompare}
          >
            repeats {repeats === 0 ? 'the question' : repeats}
            <Icon name="chevron-right" />
          </button>
        )}
        {step.stated === '' && <span data-testid="stated">withdraws the answer</span>}
        {!!step.stated && (
          <span data-testid="stated">
            stated <Answer text={step.stated} />{' '}
            <VerdictSign verdict={statedVerdict ?? 'unknown'} />
          </span>
        )}
        {notes.length > 0 && (
          <span class="step-notes">
            {hasProbes && 'probed'}
            {chips}
          </span>
        )}
      </div>
      {explainedMarker && <MarkerCard marker={explainedMarker} timeline={timeline} />}
      <div class="step-texts">
        <div class="step-text">
          {parts
            .slice(0, lastText + 1)
            .map((part, index) => [
              <TraceText text={part.text} startsInCode={isInCode(part.start)} />,
              index < lastText && cutLine(part),
            ])}
        </div>
        {isCompared && repeats !== null && (
          <div class="repeated" data-testid="repeated">
            {repeats === 0 ? (
              <strong>The question</strong>
            ) : (
              <button
                class="link"
                tabIndex={tabIndex}
                title={`Go to step ${repeats}`}
                onClick={(event) => {
                  event.stopPropagation();
                  props.onCursor({ step: repeats, reveal: 'nearest' });
                }}
              >
                Step {repeats}
              </button>
            )}
            <TraceText
              text={repeated?.text ?? trace.question}
              startsInCode={repeated && isInCode(repeated.start)}
            />
          </div>
        )}
      </div>
      {parts.slice(Math.max(0, lastText)).map(cutLine)}
    </div>
  );
}

function CutLine({ marker, timeline: { userCut } }: { marker: Marker; timeline: Timeline }) {
  const symbol = MARKER_SYMBOLS[marker.kind];
  const isUsers = marker === userCut;
  const words = isUsers
    ? `your cut${userCut.saved ? `: ${formatSaved(userCut.saved)} fewer tokens` : ''}`
    : `could have stopped here${marker.kind === 'candidate-exit' ? ' (not verified)' : ''}`;
  return (
    <p
      class={`cut ${symbol.colour}${isUsers ? ' users' : ''}`}
      data-testid={isUsers ? 'user-cut' : 'cut'}
    >
      <SymbolIcon symbol={symbol} />
      <span>{words}</span>
    </p>
  );
}

interface NoteChipProps {
  note: StepNote;
  tabIndex: number;
  isOpen: boolean;
  onToggle: () => void;
}

function NoteChip({ note: { probe, marker }, tabIndex, isOpen, onToggle }: NoteChipProps) {
  const probed = probe && (
    <span data-testid="probe">
      <Answer text={probe.answer} /> <VerdictSign verdict={probe.verdict} />{' '}
      {probe.confidence !== null && formatConfidence(probe.confidence)}
    </span>
  );
  if (!marker) return <span class="chip">{probed}</span>;
  const symbol = MARKER_SYMBOLS[marker.kind];
  return (
    <button
      class="chip"
      tabIndex={tabIndex}
      aria-expanded={isOpen}
      title={`Explain this ${symbol.label}`}
      onClick={onToggle}
    >
      <SymbolIcon symbol={symbol} />
      {probed ?? symbol.label}
    </button>
  );
}
