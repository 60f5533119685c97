import { useEffect, useRef, useState } from 'preact/hooks';
import type { SourceState, ViewerHost } from '../../src/engine/viewer-api';
import type { TableApi } from '../../src/table/table-api';
import { messageOf } from '../connection';

/** While rows fill in, a costly question rests this many times as long as it took to answer. */
const REST_FACTOR = 3;

/** The rows of the source on screen. */
export interface Table {
  host: ViewerHost;
  source: SourceState;
  searchesPatterns: boolean;
  onFailure: (error: unknown) => void;
}

interface Outcome<Question extends keyof TableApi> {
  parameters: Parameters<TableApi[Question]>;
  /** As it stood when the question was asked; the answer is no older. */
  source: SourceState;
  value?: Awaited<ReturnType<TableApi[Question]>>;
  error?: string;
}

/**
 * Asks the table a question, and again whenever the rows change, one request at a time. The last
 * answer stays until the next; `isCurrent` says whether it is for these parameters.
 */
export function useAnswer<Question extends keyof TableApi>(
  { host, source }: Table,
  question: Question,
  ...parameters: Parameters<TableApi[Question]>
): Partial<Outcome<Question>> & { isCurrent: boolean } {
  const asked = JSON.stringify(parameters);
  const [last, setLast] = useState<{ asked: string; restsUntil: number } & Outcome<Question>>();
  const isAsking = useRef(false);
  const isCurrent = last?.asked === asked;

  useEffect(() => {
    if (isAsking.current || (isCurrent && last.source.revision === source.revision)) return;
    const ask = async () => {
      isAsking.current = true;
      const started = performance.now();
      const result = await host.table(question, ...parameters).then(
        (value) => ({ value }),
        (error: unknown) => ({ error: messageOf(error) }),
      );
      const now = performance.now();
      isAsking.current = false;
      const restsUntil = now + REST_FACTOR * (now - started);
      setLast({ asked, restsUntil, parameters, source, ...result });
    };
    if (!isCurrent) return void ask();
    const timer = setTimeout(() => void ask(), last.restsUntil - performance.now());
    return () => clearTimeout(timer);
  }, [asked, source.revision, last]);

  return { ...last, isCurrent };
}
