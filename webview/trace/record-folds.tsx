import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Origin, ViewerCommand } from '../../src/engine/viewer-api';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { excerpt } from '../../src/trace/code-points';
import { Fold } from '../controls';
import { useRequest } from '../hooks/use-request';
import { RawText, TraceText } from '../text/trace-text';

/** Builds its contents only once it has been opened. */
function LazyFold(props: Parameters<typeof Fold>[0]) {
  const [wasOpened, setWasOpened] = useState(false);
  return (
    <div onToggleCapture={() => setWasOpened(true)}>
      <Fold {...props}>{wasOpened && props.children}</Fold>
    </div>
  );
}

function Pairs({ pairs }: { pairs: [name: string, value: ComponentChildren][] }) {
  return <dl class="pairs">{pairs.map(([name, value]) => [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>;
}

function FieldText({ value }: { value: unknown }) {
  return <TraceText text={typeof value === 'string' ? value : (JSON.stringify(value) ?? '')} />;
}

export function OtherFields({ fields }: Pick<AnnotatedTrace, 'fields'>) {
  const names = Object.keys(fields);
  if (names.length === 0) return null;
  return (
    <LazyFold title="Other fields" preview={excerpt(names.join(', '), 200)} testId="other-fields">
      <RawText.Provider value={true}>
        <Pairs
          pairs={names.map((name) => [excerpt(name, 80), <FieldText value={fields[name]} />])}
        />
      </RawText.Provider>
    </LazyFold>
  );
}

interface MappingProps {
  origin: () => Promise<Origin>;
  onCommand: (command: ViewerCommand) => void;
}

export function FieldMapping(props: MappingProps) {
  return (
    <LazyFold title="Field mapping" testId="mapping">
      <Mapping {...props} />
    </LazyFold>
  );
}

const MAPPING_COMMANDS = [
  ['mapFields', 'Change the mapping…'],
  ['chooseGold', 'Gold answers…'],
] as const;

function Mapping({ origin, onCommand }: MappingProps) {
  const asked = useRequest('once', origin);
  if (!asked?.value) return <p class="muted">{asked?.error ?? 'Reading…'}</p>;
  const { file, line, shape, fields } = asked.value;
  const mapped = fields.filter(({ path, chosenByUser }) => path !== null || chosenByUser);
  return (
    <div class="mapping">
      <p class="muted">
        {file ? `${file}, line` : 'Line'} {line}, {shape ? `read as ${shape}` : 'not read'}
      </p>
      <Pairs
        pairs={mapped.map(({ title, path, chosenByUser }) => [
          title,
          [path === null ? 'no field' : <code>{path}</code>, chosenByUser && ' (your choice)'],
        ])}
      />
      <p class="mapping-commands">
        {MAPPING_COMMANDS.map(([name, label]) => (
          <button class="secondary" onClick={() => onCommand(name)}>
            {label}
          </button>
        ))}
      </p>
    </div>
  );
}
