/** Not SVG, which is a document rather than a picture. */
const EMBEDDED = /^data:image\/(?:png|jpe?g|gif|webp);base64,/i;
const REMOTE = /^https?:\/\/\S/i;

const MARKDOWN_IMAGE = /!\[([^[\]\n]{0,500})\]\(([^\s()<>]+)(?: "[^"\n]{0,200}")?\)/y;
const HTML_IMAGE = /<img\s[^<>]*>/y;

/** Only an embedded image is drawn. A remote one is a link, and any other stays text. */
export function addressKind(address: string): 'embedded' | 'remote' | null {
  if (EMBEDDED.test(address)) return 'embedded';
  return REMOTE.test(address) ? 'remote' : null;
}

/** The Markdown or HTML image that begins at `index`, if it can be drawn or linked. */
export function imageAt(
  text: string,
  index: number,
): { source: string; alt: string; address: string } | null {
  MARKDOWN_IMAGE.lastIndex = HTML_IMAGE.lastIndex = index;
  const [source = '', alt = attribute(source, 'alt'), address = attribute(source, 'src')] =
    MARKDOWN_IMAGE.exec(text) ?? HTML_IMAGE.exec(text) ?? [];
  return addressKind(address) ? { source, alt, address } : null;
}

function attribute(tag: string, name: string): string {
  const match = new RegExp(`\\s${name}=(?:"([^"]*)"|'([^']*)'|([^\\s"'>]+))`, 'i').exec(tag);
  return (match?.slice(1).find(Boolean) ?? '').replaceAll('&amp;', '&');
}
