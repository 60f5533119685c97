import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../src/trace/wording';
import type { Progress, SourceState, ViewerSelection } from '../../src/engine/viewer-api';
import { CommandIcons, OpenButtons, type Commands } from '../commands';
import type { Connection } from '../connection';
import { Icon, IconButton, Notice } from '../controls';
import { useWidth } from '../hooks/use-width';
import { TracePane } from '../trace/trace-pane';
import { Problems } from './problems';
import { TraceList } from './trace-list';
import { useRows } from './use-rows';

/** From this width the list has a column of its own; below it, it folds away. */
const LIST_BESIDE_FROM = 820;

interface Props {
  connection: Connection;
  source: SourceState;
  commands: Commands;
  progress: Progress | null;
  onFailure: (error: unknown) => void;
}

export function SourceView({ connection, source, commands, progress, onFailure }: Props) {
  const { host, memory } = connection;
  const [{ trace: wanted, thresholds }, setSelection] = useState((): ViewerSelection => {
    const remembered = memory?.getState();
    return remembered?.sourceName === source.name ? remembered : { trace: 0, thresholds: {} };
  });
  const trace = source.done && wanted >= source.traces ? 0 : wanted;
  const select = (index: number) => setSelection({ trace: index, thresholds });
  useEffect(() => {
    memory?.setState({ sourceName: source.name, trace, thresholds });
    host.select({ trace, thresholds }).catch(onFailure);
  }, [trace, thresholds]);

  const rows = useRows(host, source.traces, thresholds, onFailure);
  const body = useRef<HTMLDivElement>(null);
  const listToggle = useRef<HTMLButtonElement>(null);
  const isWide = useWidth(body) >= LIST_BESIDE_FROM;
  // Toggling the list at one width says nothing about what the user wants at the other.
  const [toggledAt, setToggledAt] = useState<'wide' | 'narrow' | null>(null);
  const layout = isWide ? 'wide' : 'narrow';
  const hasList = source.traces > 1;
  const showsList = hasList && isWide !== (toggledAt === layout);
  const foldList = () => {
    if (isWide) return;
    setToggledAt(null);
    listToggle.current?.focus();
  };
  const isEmpty = source.done && source.traces === 0;

  return (
    <>
      <header class="toolbar">
        <h1 title={source.name} data-testid="source-name">
          {source.name}
        </h1>
        {!source.done && (
          <span class="muted" role="img" aria-label="Analysing" title="Analysing">
            <Icon name="loading codicon-modifier-spin" />
          </span>
        )}
        <span class="commands">
          <CommandIcons {...commands} />
        </span>
        {hasList && (
          <span class="pager">
            <button
              ref={listToggle}
              class="flat"
              aria-expanded={showsList}
              title={showsList ? 'Hide the list of traces' : 'Show the list of traces'}
              data-testid="trace-count"
              onClick={() => setToggledAt(toggledAt === layout ? null : layout)}
            >
              <Icon name="list-flat" />
              {trace + 1} of {counted(source.traces, 'trace')}
            </button>
            <IconButton
              icon="arrow-up"
              label="Previous trace"
              disabled={trace === 0}
              onClick={() => select(trace - 1)}
            />
            <IconButton
              icon="arrow-down"
              label="Next trace"
              disabled={trace >= source.traces - 1}
              onClick={() => select(trace + 1)}
            />
          </span>
        )}
      </header>
      <Problems problems={source.problems} open={isEmpty} />
      <div ref={body} class={`source ${layout}`}>
        {hasList && (
          <TraceList
            rows={rows}
            selected={trace}
            hidden={!showsList}
            onSelect={select}
            onChosen={foldList}
          />
        )}
        <main hidden={showsList && !isWide}>
          {isEmpty ? (
            <Notice kind="info" title="No traces here">
              <p>
                ThinkScope reads a model's thinking as plain text, or as JSON records with a field
                such as <code>reasoning</code> or <code>response</code>.
              </p>
              <OpenButtons {...commands} />
            </Notice>
          ) : (
            <TracePane
              host={host}
              index={trace < source.traces ? trace : null}
              changes={thresholds}
              progress={progress}
              onChanges={(changes) => setSelection({ trace, thresholds: changes })}
            />
          )}
        </main>
      </div>
    </>
  );
}
