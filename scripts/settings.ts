import { embedderOptionsSchema } from '../src/embedders/options';
import { listOptions, type OptionSpec } from '../src/engine/option-list';
import { analysisOptionsSchema } from '../src/engine/options';
import { thresholdsSchema } from '../src/exit/thresholds';
import { readOptionsSchema } from '../src/formats/options';

/** A workspace's settings must not be able to send traces or downloads elsewhere. */
const USER_ONLY = ['embedder_url', 'hub_mirror'];
/** The viewer asks for these, and remembers them for each file. */
const PER_FILE = readOptionsSchema.shape;

/** The manifest's `contributes.configuration`, from the options' one declaration. */
export function settingsContribution() {
  const options = listOptions(analysisOptionsSchema).filter(({ key }) => !(key in PER_FILE));
  const thresholds = options.filter(({ key }) => key in thresholdsSchema.shape);
  const embedder = options.filter(({ key }) => key in embedderOptionsSchema.shape);
  const analysis = options.filter((option) => ![...thresholds, ...embedder].includes(option));
  return Object.entries({ Analysis: analysis, Thresholds: thresholds, Embedder: embedder }).map(
    ([title, group]) => ({ title, properties: Object.fromEntries(group.map(setting)) }),
  );
}

function setting({ key, type, description, choices, minimum, maximum }: OptionSpec, order: number) {
  const name = key.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  const text = type === 'string';
  const definition = {
    // Unset is the empty string or null, which the settings editor can show.
    type: text ? type : [type, 'null'],
    default: text ? '' : null,
    enum: choices && ['', ...choices],
    enumItemLabels: choices && ['default', ...choices],
    minimum,
    maximum,
    scope: USER_ONLY.includes(key) ? 'machine' : undefined,
    order,
    description,
  };
  return [`thinkscope.${name}`, definition] as const;
}
