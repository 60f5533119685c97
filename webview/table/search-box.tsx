import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { IconButton } from '../controls';
import type { Listing } from './use-listing';

const TYPING_PAUSE_MS = 250;

export function SearchBox({ listing }: { listing: Listing }) {
  const { query, setQuery, index, total, moveTo, followsSelection } = listing;
  const applied = query.search;
  const [draft, setDraft] = useState(applied ?? { text: '', regex: false, caseSensitive: false });
  const isApplied = draft.text ? draft === applied : applied === null;
  const apply = () => setQuery({ ...query, search: draft.text ? draft : null });

  // At once, or it could undo a letter typed just after the search began.
  useLayoutEffect(() => setDraft((typed) => applied ?? { ...typed, text: '' }), [applied]);
  useEffect(() => {
    if (isApplied) return;
    const timer = setTimeout(apply, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, query]);

  function goToNextMatch() {
    if (!isApplied) apply();
    else if (applied && total > 0) moveTo(followsSelection ? (index + 1) % total : 0);
  }

  return (
    <div class="search-box">
      <input
        type="search"
        placeholder="Search the text"
        aria-label="Search the traces"
        title="Searches every question, thinking and reply. Enter goes to the next match."
        spellcheck={false}
        value={draft.text}
        onInput={(event) => setDraft({ ...draft, text: event.currentTarget.value })}
        onKeyDown={(event) => event.key === 'Enter' && goToNextMatch()}
      />
      <IconButton
        icon="case-sensitive"
        label="Match case"
        pressed={draft.caseSensitive}
        onClick={() => setDraft({ ...draft, caseSensitive: !draft.caseSensitive })}
      />
      {listing.searchesPatterns && (
        <IconButton
          icon="regex"
          label="Use a regular expression"
          pressed={draft.regex}
          onClick={() => setDraft({ ...draft, regex: !draft.regex })}
        />
      )}
    </div>
  );
}
