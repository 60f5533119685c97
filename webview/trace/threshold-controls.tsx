import { useId, useState } from 'preact/hooks';
import type { Timeline } from '../../src/charts/timeline';
import type { ThresholdChanges } from '../../src/engine/viewer-api';
import { describeMethod } from '../../src/exit/headline';
import {
  PRESETS,
  presetThresholds,
  thresholdsSchema,
  type PresetName,
} from '../../src/exit/thresholds';
import { Icon } from '../controls';
import { THRESHOLD_FIELDS, type ThresholdField } from './threshold-fields';

const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

interface Props {
  timeline: Timeline;
  changes: ThresholdChanges;
  open: boolean;
  onToggle: () => void;
  onChanges: (changes: ThresholdChanges) => void;
}

export function ThresholdControls({ timeline, changes, open, onToggle, onChanges }: Props) {
  const { trace, thresholds, exit } = timeline;
  const [chosenPreset, setChosenPreset] = useState<PresetName>();
  const presetValues = chosenPreset && presetThresholds(trace.detector, chosenPreset);
  const followsPreset = THRESHOLD_FIELDS.every(
    ({ name }) => presetValues?.[name] === thresholds[name],
  );
  const isChanged = ({ name }: ThresholdField) => thresholds[name] !== trace.exit.thresholds[name];
  const changed = THRESHOLD_FIELDS.filter(isChanged).length;

  const choosePreset = (name: string) => {
    const preset = PRESET_NAMES.find((known) => known === name);
    setChosenPreset(preset);
    if (preset) onChanges(presetThresholds(trace.detector, preset));
  };
  const reset = () => {
    setChosenPreset(undefined);
    onChanges({});
  };

  return (
    <section class="thresholds" role="group" aria-label="Thresholds">
      <button class="fold-button" aria-expanded={open} onClick={onToggle}>
        <Icon name="chevron-right" />
        <span class="fold-title">Thresholds</span>
        {changed > 0 && <span class="badge">{changed} changed</span>}
      </button>
      {open && (
        <div class="threshold-fields">
          <div class="presets">
            <select
              aria-label="Preset"
              value={followsPreset ? chosenPreset : ''}
              onChange={(event) => choosePreset(event.currentTarget.value)}
            >
              <option value="">PUMA preset…</option>
              {PRESET_NAMES.map((name) => (
                <option value={name}>{name}</option>
              ))}
            </select>
            <button class="secondary" onClick={reset}>
              Reset
            </button>
          </div>
          {THRESHOLD_FIELDS.map((field) => (
            <Field
              key={field.name}
              field={field}
              value={thresholds[field.name]}
              isChanged={isChanged(field)}
              onChange={(value) => onChanges({ ...changes, [field.name]: value })}
            />
          ))}
        </div>
      )}
      <p class="method muted" data-testid="method">
        {describeMethod(trace, exit)}
      </p>
    </section>
  );
}

interface FieldProps {
  field: ThresholdField;
  value: string | number | null;
  isChanged: boolean;
  onChange: (value: unknown) => void;
}

function Field({ field, value, isChanged, onChange }: FieldProps) {
  const { name, title, description, choices, integer, min, max } = field;
  const id = useId();
  // What is being typed, which on the way to "0.95" is not always a number or in range.
  const [draft, setDraft] = useState<string | null>(null);
  const parse = (entry: unknown) => thresholdsSchema.shape[name].safeParse(entry);
  const typed = (text: string) => parse(text === '' ? undefined : Number(text));
  const propose = (result: ReturnType<typeof parse>) => result.success && onChange(result.data);
  const fault = draft === null ? undefined : typed(draft).error;

  return (
    <div class={isChanged ? 'field changed' : 'field'} title={description}>
      <label for={id}>{title}</label>
      {choices ? (
        <select
          id={id}
          aria-description={description}
          value={value ?? ''}
          onChange={(event) => propose(parse(event.currentTarget.value))}
        >
          {choices.map((choice) => (
            <option value={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <>
          {max !== undefined && (
            <input
              type="range"
              aria-label={`${title} slider`}
              {...{ min, max }}
              step={0.005}
              value={value ?? max}
              onInput={(event) => propose(typed(event.currentTarget.value))}
            />
          )}
          <input
            id={id}
            type="number"
            aria-description={description}
            aria-invalid={fault !== undefined}
            placeholder="none"
            {...{ min, max }}
            step={integer ? 1 : 0.001}
            value={draft ?? value ?? ''}
            onInput={({ currentTarget }) => {
              setDraft(currentTarget.value);
              propose(typed(currentTarget.value));
            }}
            onBlur={() => setDraft(null)}
          />
        </>
      )}
      {fault && (
        <span class="fault" role="alert">
          Enter {integer ? 'a whole number' : 'a number'} from {min}{' '}
          {max === undefined ? 'up' : `to ${max}`}.
        </span>
      )}
    </div>
  );
}
