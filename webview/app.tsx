import { useEffect, useState } from 'preact/hooks';
import type { Progress, SourceState, StepLink, ViewerCommand } from '../src/engine/viewer-api';
import { OpenButtons, type Commands } from './commands';
import { messageOf, type Connection } from './connection';
import { IconButton, Notice } from './controls';
import { SourceView } from './source/source-view';

export function App({ connection }: { connection: Connection }) {
  const { host } = connection;
  const [source, setSource] = useState<SourceState | null>();
  const [offered, setOffered] = useState<ViewerCommand[]>([]);
  const [progress, setProgress] = useState<Progress | null>(null);
  const [link, setLink] = useState<StepLink>();
  const [failure, setFailure] = useState<string | null>(null);
  const fail = (error: unknown) => setFailure(messageOf(error));

  useEffect(() => {
    connection.listen({
      sourceChanged: setSource,
      similarityProgress: setProgress,
      reveal: setLink,
    });
    host.ready().then((state) => {
      // An event that overtook this answer is the newer of the two.
      setSource((known) => (known === undefined ? state.source : known));
      setLink((known) => known ?? state.reveal);
      setOffered(state.commands);
    }, fail);
  }, [connection]);

  const commands: Commands = { offered, run: (command) => void host.run(command).catch(fail) };
  return (
    <div class={offered.includes('openInTab') ? 'app in-sidebar' : 'app'}>
      {failure && (
        <div class="failure" role="alert">
          <span>{failure}</span>
          {source && <IconButton icon="close" label="Dismiss" onClick={() => setFailure(null)} />}
        </div>
      )}
      {source && (
        <SourceView
          key={source.generation}
          {...{ connection, source, commands, progress, link }}
          onLinkFollowed={() => setLink(undefined)}
          onFailure={fail}
        />
      )}
      {source === null && <Welcome {...commands} />}
      {source === undefined && !failure && <Notice kind="loading" title="Loading…" />}
    </div>
  );
}

function Welcome(commands: Commands) {
  return (
    <main class="welcome" data-testid="welcome">
      <h1>ThinkScope</h1>
      <p>See where a reasoning model stopped making progress, and where it could have stopped.</p>
      <OpenButtons {...commands} />
      <p class="muted">
        Reads text, JSON, JSON Lines, CSV, Parquet and evaluation logs, a file or a folder at a
        time.
      </p>
    </main>
  );
}
