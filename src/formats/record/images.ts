import type { Field } from './field';
import { isObject } from './paths';

/** How each kind of image begins in base64. */
const SIGNATURES = Object.entries({
  iVBORw0KGgo: 'png',
  '/9j/': 'jpeg',
  R0lGOD: 'gif',
  UklGR: 'webp',
  PHN2Zy: 'svg+xml',
});
const BASE64_START = /^[\w+/=\r\n-]{24,}$/;
const DATA_ADDRESS = /data:image\/[\w+.-]{1,20};base64,[\w+/=-]+/g;
/** Markdown and HTML around an address that has been taken out. */
const EMPTIED_IMAGE = /(?:!\[[^[\]\n]{0,200}\]\(\0\)|<img [^<>\0]{0,200}\0[^<>\0]{0,200}>|\0)/g;
const LINK =
  /^(?:[a-z][\w+.-]{1,20}:\/\/\S+|[^\n]{1,1000}\.(?:png|jpe?g|gif|webp|bmp|tiff?|svg))$/i;
/** Where servers and datasets put an image inside an object. Its bytes come before its path. */
const HOLDERS =
  'bytes data base64 b64_json source inlineData inline_data image_url image url src value fileData file_data fileUri file_uri path'.split(
    ' ',
  );

/** The images in a field, as `data:` addresses or links. */
export function imagesIn(field: Field): string[] {
  const { value } = field;
  if (Array.isArray(value) && typeof value[0] === 'number') {
    return [embedded(Buffer.from(value as number[]).toString('base64')) ?? []].flat();
  }
  if (field.isList) return field.items.flatMap(imagesIn);
  for (const key of field.isObject ? HOLDERS : []) {
    const found = imagesIn(field.get(key));
    if (found.length > 0) return found;
  }
  const text = field.text?.trim() ?? '';
  return [embedded(text) ?? (LINK.test(text) ? text : [])].flat();
}

/** Moves the images that are embedded in a text to `images`. */
export function textWithoutImages(text: string, images: Set<string>): string {
  if (!text.includes(':image/')) return text;
  const emptied = text.replace(DATA_ADDRESS, (address) => (images.add(address), '\0'));
  return emptied.replace(EMPTIED_IMAGE, '<image>');
}

/** Moves the images that are embedded anywhere in a value to `images`. */
export function withoutImages(value: unknown, images: Set<string>): unknown {
  if (typeof value === 'string') {
    const address = embedded(value);
    if (address) images.add(address);
    return address ? '<image>' : textWithoutImages(value, images);
  }
  if (Array.isArray(value)) return value.map((item) => withoutImages(item, images));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, withoutImages(item, images)]),
  );
}

function embedded(text: string): string | undefined {
  if (text.startsWith('data:image/')) return text;
  const kind = SIGNATURES.find(([start]) => text.startsWith(start))?.[1];
  if (!kind || !BASE64_START.test(text.slice(0, 200))) return undefined;
  // Sound in WAV begins as WebP does.
  if (kind === 'webp' && !Buffer.from(text.slice(0, 16), 'base64').includes('WEBP'))
    return undefined;
  return `data:image/${kind};base64,${text.replace(/\s/g, '')}`;
}
