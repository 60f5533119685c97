import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../connection';

export interface Outcome<Key, Value> {
  key: Key;
  value?: Value;
  error?: string;
}

/**
 * Asks whenever `key` changes, and not while it is null. The last outcome stays until the next
 * arrives, so that the screen does not flash; a superseded answer is dropped.
 */
export function useRequest<Key, Value>(
  key: Key | null,
  ask: (key: Key) => Promise<Value>,
): Outcome<Key, Value> | null {
  const [outcome, setOutcome] = useState<Outcome<Key, Value> | null>(null);
  useEffect(() => {
    if (key === null) return;
    let isCurrent = true;
    ask(key).then(
      (value) => isCurrent && setOutcome({ key, value }),
      (error: unknown) => isCurrent && setOutcome({ key, error: messageOf(error) }),
    );
    return () => void (isCurrent = false);
  }, [key]);
  return outcome;
}
