import { useState } from 'preact/hooks';
import { excerpt } from '../../src/trace/code-points';
import { Icon } from '../controls';
import { addressKind } from './image-address';

const ADDRESS_LENGTH = 120;

/** Loads nothing from outside the trace. */
export function TraceImage({ address, alt }: { address: string; alt: string }) {
  const [isDamaged, setDamaged] = useState(false);
  const kind = addressKind(address);
  if (kind === 'embedded' && !isDamaged) {
    return <img class="trace-image" src={address} alt={alt} onError={() => setDamaged(true)} />;
  }
  const shown = excerpt(address, ADDRESS_LENGTH);
  if (kind === 'remote') {
    // The address is the link's text, so that the trace cannot disguise where it leads.
    return (
      <a
        class="image-link"
        href={address}
        target="_blank"
        rel="noreferrer"
        title={`Open in a browser: ${alt}`}
      >
        <Icon name="file-media" />
        {shown}
      </a>
    );
  }
  const cause = address.startsWith('data:')
    ? 'not a readable PNG, JPEG, GIF or WebP'
    : `${shown} is not in the record`;
  return (
    <span class="image-link muted">
      <Icon name="file-media" />
      Image not shown: {cause}
    </span>
  );
}
