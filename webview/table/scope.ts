import { describeFilter } from '../../src/table/query';
import { counted } from '../../src/trace/wording';
import type { Listing } from './use-listing';

/** Why a filter, an order or a figure may yet change; null when it will not. */
export function describeCoverage({ source, standing }: Listing, subject = 'Covers'): string | null {
  if (!standing || source.done) return null;
  const { all, pending } = standing;
  // Every row has been scored once, and the thresholds or an annotation have changed since.
  if (pending === 0 && source.scored < source.records) return 'Some rows are being decided again.';
  return `${subject} only the ${counted(all - pending, 'trace')} scored so far.`;
}

/** Which traces a saved chart or table covers. */
export function describeScope(listing: Listing): string {
  const { source, standing, query } = listing;
  const search = query.search && `text ${query.search.regex ? 'matches' : 'contains'}`;
  return [
    source.name,
    ...query.filters.map(describeFilter),
    search && `${search} ${query.search?.text}`,
    standing?.search?.done === false && 'The search had not ended.',
    describeCoverage(listing),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Offers a file named after the source, such as `run-overview.csv`. */
export function save(
  { host, source, onFailure }: Listing,
  ending: string,
  contents: string | Promise<string>,
  encoding: 'utf8' | 'base64' = 'utf8',
): void {
  const name = `${source.name.replace(/(\.[a-z]{1,8}){1,2}$/i, '')}-${ending}`;
  Promise.resolve(contents)
    .then((data) => host.save({ name, data, encoding }))
    .catch(onFailure);
}
