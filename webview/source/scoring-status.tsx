import type { SourceState } from '../../src/engine/viewer-api';
import { counted, timeLeft } from '../../src/trace/wording';
import { IconButton } from '../controls';
import { useSettled } from '../table/use-settled';

/** Work that ends sooner, such as deciding one annotated row again, is not announced. */
const QUIET_MS = 600;

interface Props {
  source: SourceState;
  onPause?: (paused: boolean) => void;
}

export function ScoringStatus({ source, onPause }: Props) {
  const { done, paused, activity, records, scored, secondsLeft } = source;
  const isLasting = useSettled(!done, QUIET_MS, false);
  if (done || !isLasting) return null;

  const words = [
    paused ? 'Paused' : (activity?.message ?? 'Reading'),
    records > 0 && `${scored.toLocaleString('en-US')} of ${counted(records, 'record')}`,
    secondsLeft !== undefined && timeLeft(secondsLeft),
  ].filter(Boolean);
  return (
    <footer class="scoring" data-testid="scoring">
      <progress aria-label="Scoring" value={activity?.share} />
      <span>{words.join(' · ')}</span>
      {onPause && records > 0 && (
        <IconButton
          icon={paused ? 'debug-start' : 'debug-pause'}
          label={paused ? 'Resume scoring' : 'Pause scoring'}
          onClick={() => onPause(!paused)}
        />
      )}
    </footer>
  );
}
