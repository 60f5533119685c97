import { SCALES } from './number-words';
import { decimal, divide, power, ratio, real, type Scalar } from './scalar';

export interface Unit {
  /** Units with one dimension convert into each other. For a counted noun, it is the noun. */
  dimension: string;
  /** Its size in the dimension's base unit; absent for a counted noun. */
  size?: Scalar;
}

const SIZES: Record<string, Record<string, string>> = {
  length: {
    'mm millimeter millimetre 毫米': '0.001',
    'cm centimeter centimetre 厘米': '0.01',
    'm meter metre 米': '1',
    'km kilometer kilometre 千米 公里': '1000',
    'in inch inches': '0.0254',
    'ft foot feet': '0.3048',
    'yd yard': '0.9144',
    'mi mile': '1609.344',
  },
  mass: {
    'mg milligram': '0.001',
    'g gram 克': '1',
    'kg kilogram 千克 公斤': '1000',
    'oz ounce': '28.349523125',
    'lb lbs pound': '453.59237',
  },
  time: {
    'ms millisecond': '0.001',
    's second 秒': '1',
    'min minute 分钟': '60',
    'h hr hour 小时': '3600',
    'day 天': '86400',
    week: '604800',
  },
  calendar: { month: '1', 'yr year 年': '12' },
  volume: { 'ml mL milliliter millilitre 毫升': '0.001', 'L liter litre 升': '1' },
  dollar: { '¤ dollar usd': '1', '¢ cent': '0.01' },
  euro: { '€ euro eur': '1' },
  sterling: { '£ gbp': '1' },
  yuan: { '¥ yuan 元': '1' },
  force: { 'N newton': '1', kN: '1000' },
  energy: { 'J joule': '1', kJ: '1000' },
  power: { 'W watt': '1', kW: '1000' },
  voltage: { 'V volt': '1' },
  frequency: { 'Hz hertz': '1', kHz: '1000' },
  pressure: { 'Pa pascal': '1', kPa: '1000' },
  celsius: { '°C': '1' },
  fahrenheit: { '°F': '1' },
  morning: { 'am a.m': '1' },
  afternoon: { 'pm p.m': '1' },
  // These two are plain numbers in disguise: 50% is 0.5, and 180° is π.
  number: { '% percent': '0.01', 'rad radian': '1' },
};

const UNITS = new Map<string, Required<Unit>>([
  ...Object.entries(SIZES).flatMap(([dimension, sizes]) =>
    Object.entries(sizes).flatMap(([names, size]) =>
      names.split(' ').map((name) => [name, { dimension, size: decimal(size) }] as const),
    ),
  ),
  ...['°', 'deg', 'degree', '度'].map(
    (name) => [name, { dimension: 'number', size: real(Math.PI / 180) }] as const,
  ),
]);

const SUFFIX =
  /(?<=[\d})\]π])(?: ?(?:[%¢€]|°[CF]?)| ?[a-zA-Z][a-zA-Z. /]*(?:\^ ?\{?[23]\}?)?| ?\p{Script=Han}{1,4})$/u;
const TRIGONOMETRY = /\\(?:sin|cos|tan|cot|sec|csc)/;
const CURRENCY = /^(-?) ?([¤€£¥]) ?/;
const POWER =
  /^(?:(square|sq\.?|平方)|(cubic|立方)) ?(.+)|^(.+?) ?(?:\^ ?\{?([23])\}?|(squared)|(cubed))$/;
const NOUN = /^(?:[a-z]*[aeiou][a-z]+|[a-z]{2,}[aeiouy])(?: [a-z]+){0,2}$|^\p{Script=Han}+$/u;
/** Words after a number that change it, and so cannot be dropped as a unit. */
const CHANGES_NUMBER =
  /\b(?:or|and|not|to|plus|minus|times (?:the|as|that|a)|over|divided|multiplied|choose|more|less|fewer|least|most|squared|cubed|factorial|mod|modulo|below|half|halves|thirds?|quarters?|(?:four|fif|six|seven|eigh|nin|ten|hundred|thousand)ths?|abc|[a-z]{2}(?<!\b(?:of|in|on|at|is|by|as|so|if|cm|mm|km|kg|ft)))\b|[或和至到多倍分]|以[上下]/;

function measureNamed(name: string): Required<Unit> | undefined {
  const lower = name.length > 1 ? name.toLowerCase() : name;
  const singular = lower.length > 3 ? lower.replace(/s$/, '') : lower;
  return UNITS.get(name) ?? UNITS.get(lower) ?? UNITS.get(singular);
}

function poweredMeasure(name: string): Required<Unit> | undefined {
  const [, square, cubic, after, before, digit, squared] = POWER.exec(name) ?? [];
  const base = measureNamed(after ?? before ?? name);
  if (!base || !(after ?? before)) return base;
  const exponent = digit ?? ((square ?? squared) && !cubic ? '2' : '3');
  return {
    dimension: `${base.dimension}^${exponent}`,
    size: power(base.size, ratio(BigInt(exponent))),
  };
}

function unitNamed(name: string): Unit | undefined {
  const [top, bottom, ...rest] = name
    .replace(/^mph$/, 'mi/h')
    .split(/ ?\/ ?| per /)
    .map(poweredMeasure);
  if (top && !/\/| per |^mph$/.test(name)) return top;
  if (top && bottom && rest.length === 0) {
    return {
      dimension: `${top.dimension}/${bottom.dimension}`,
      size: divide(top.size, bottom.size),
    };
  }
  const noun = name.replace(/^(units?)\^.*/, 'square $1').toLowerCase();
  const isNoun = NOUN.test(noun) && !CHANGES_NUMBER.test(noun);
  return isNoun ? { dimension: noun.replace(/s$/, '') } : undefined;
}

export function isMeasure(name: string): boolean {
  return SCALES.has(name) || unitNamed(name)?.size !== undefined;
}

/** Splits `¤5`, `5 cm^2` or `3 million people` into a formula and its unit, if it has one. */
export function splitUnit(text: string): { formula: string; unit?: Unit } {
  const currency = CURRENCY.exec(text);
  if (currency) {
    const { formula } = splitUnit(text.slice(currency[0].length));
    return { formula: `${currency[1]}${formula}`, unit: UNITS.get(currency[2]!) };
  }
  const suffix = SUFFIX.exec(text);
  // A lone letter is a unit only after a space: 5 m, but 5m.
  if (!suffix || /^[a-zA-Z](?:\^|$)/.test(suffix[0])) return { formula: text };
  if (suffix[0].endsWith('°') && TRIGONOMETRY.test(text)) return { formula: text };
  const formula = text.slice(0, suffix.index);
  const name = suffix[0].trim();
  const [, first = '', rest = ''] = /^([a-z]+|[万亿]) ?(.*)/.exec(name) ?? [];
  const scale = SCALES.get(first);
  if (scale && (!rest || unitNamed(rest))) {
    return { formula: `(${formula})*${scale}`, unit: rest ? unitNamed(rest) : undefined };
  }
  const unit = unitNamed(name);
  const isProduct = unit && !unit.size && /^[a-zA-Z]/.test(suffix[0]);
  return unit && !isProduct ? { formula, unit } : { formula: text };
}
