import { useState } from 'preact/hooks';
import { formatConfidence } from '../../src/charts/figures';
import { PHASES, phaseOf } from '../../src/charts/phases';
import { MARKER_SYMBOLS } from '../../src/charts/symbols';
import type { Marker, Timeline } from '../../src/charts/timeline';
import { MarkerCard } from '../charts/marker-card';
import { Icon, SymbolIcon, VerdictSign } from '../controls';
import { Answer, TraceText } from '../text/trace-text';
import type { Cursor } from '../trace/cursor';
import { splitAtExit, type StepNote } from './step-notes';

interface Props {
  timeline: Timeline;
  number: number;
  notes: StepNote[];
  isCurrent: boolean;
  isCompared: boolean;
  onCompare: () => void;
  onCursor: (cursor: Cursor) => void;
}

export function StepItem(props: Props) {
  const { timeline, number, notes, isCurrent, isCompared } = props;
  const { trace, thresholds, exit, stop } = timeline;
  const [explained, setExplained] = useState<number | null>(null);
  const step = trace.steps[number - 1];
  if (!step) return null;

  const phase = phaseOf(step, thresholds);
  const repeats = phase === 'repetition' ? step.repeats : null;
  const cut = number === exit.kept_steps ? splitAtExit(trace, exit) : null;
  // Tab visits only the current step's buttons; the arrow keys move between steps.
  const tabIndex = isCurrent ? 0 : -1;
  const explainedMarker = explained === null ? undefined : notes[explained]?.marker;
  const cutLine = cut && stop && <CutLine stop={stop} />;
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
        {step.kind !== 'general' && <span>{PHASES[step.kind].label}</span>}
        {step.redundancy !== null && (
          <span>
            {phase === 'repetition' ? 'redundant ' : 'redundancy '}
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
        {step.stated !== null && (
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
          <TraceText text={cut?.kept ?? step.text} />
          {cut?.dropped && [cutLine, <TraceText text={cut.dropped} />]}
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
            <TraceText text={trace.steps[repeats - 1]?.text ?? trace.question} />
          </div>
        )}
      </div>
      {!cut?.dropped && cutLine}
    </div>
  );
}

function CutLine({ stop }: { stop: Marker }) {
  const symbol = MARKER_SYMBOLS[stop.kind];
  return (
    <p class={`cut ${symbol.colour}`} data-testid="cut">
      <SymbolIcon symbol={symbol} />
      <span>could have stopped here{stop.kind === 'candidate-exit' && ' (not verified)'}</span>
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
