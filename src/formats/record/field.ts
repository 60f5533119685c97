import { EACH, type Path } from './paths';
import { numberIn, structureIn } from './saved-as-text';

/** A value that fills a role: a field, or something put together from several. */
export interface Part {
  readonly value: unknown;
  readonly path: Path;
  /** The fields that it uses up; itself when absent. */
  readonly sources?: readonly Part[];
}

/** A value in a record, with its path. Lists and objects that were saved as text are entered too. */
export class Field implements Part {
  static readonly ABSENT = new Field(undefined);

  private children?: Map<string, Field>;
  private parsed?: { structure: object | undefined };

  constructor(
    readonly value: unknown,
    readonly path: Path = [],
  ) {}

  /** An object made of fields from several places, which keep their paths. */
  static combine(entries: (readonly [string, Field])[]): Field {
    const combined = new Field(Object.fromEntries(entries.map(([key, { value }]) => [key, value])));
    combined.children = new Map(entries);
    return combined;
  }

  /** Whether there is a value other than null or blank text. */
  get filled(): boolean {
    return typeof this.value === 'string' ? /\S/.test(this.value) : (this.value ?? null) !== null;
  }

  get text(): string | undefined {
    return typeof this.value === 'string' && this.filled ? this.value : undefined;
  }

  get number(): number | undefined {
    return numberIn(this.value);
  }

  get isTrue(): boolean {
    return this.value === true || /^true$/i.test(this.text ?? '');
  }

  get structure(): object | undefined {
    const { value } = this;
    if (typeof value === 'string')
      return (this.parsed ??= { structure: structureIn(value) }).structure;
    return typeof value === 'object' && value !== null ? value : undefined;
  }

  get isList(): boolean {
    return Array.isArray(this.structure);
  }

  get isObject(): boolean {
    return this.structure !== undefined && !this.isList;
  }

  /** The last key of its path. */
  get name(): string {
    return this.path.findLast((key) => typeof key === 'string') ?? '';
  }

  get keys(): string[] {
    return Object.keys(this.structure ?? {});
  }

  get entries(): [string, Field][] {
    return this.keys.map((key) => [key, this.child(key)]);
  }

  /** A list's items; none for any other value. */
  get items(): Field[] {
    return this.isList ? this.keys.map((key) => this.child(key)) : [];
  }

  /** A negative index counts from the end of a list. */
  get(...keys: (string | number)[]): Field {
    return keys.reduce<Field>((field, key) => {
      const { structure } = field;
      const fromEnd = typeof key === 'number' && key < 0 && Array.isArray(structure);
      return field.child(String(fromEnd ? structure.length + key : key));
    }, this);
  }

  has(key: string): boolean {
    return Object.hasOwn(this.structure ?? {}, key);
  }

  /** The first of these keys that is filled. */
  first(...keys: string[]): Field {
    for (const key of keys) if (this.child(key).filled) return this.child(key);
    return Field.ABSENT;
  }

  /** An item, as one of many: its path has `[*]`. */
  each(key: string): Field {
    return new Field(this.child(key).value, [...this.path, EACH]);
  }

  /**
   * The value without the fields in `used`; undefined if nothing is left. Of a list in `narrowed`,
   * only the items given there count.
   */
  rest(used: ReadonlySet<Part>, narrowed?: ReadonlyMap<Field, Field[]>): unknown {
    if (used.has(this)) return undefined;
    if (!this.children) return this.value;
    const only = narrowed?.get(this);
    let changed = only !== undefined;
    const left: [string, unknown][] = [];
    const structure = this.structure as Record<string, unknown>;
    for (const key of only?.map(({ path }) => String(path.at(-1))) ?? this.keys) {
      const child = this.children.get(key);
      const value = child ? child.rest(used, narrowed) : structure[key];
      changed ||= value !== structure[key];
      if (value !== undefined) left.push([key, value]);
    }
    if (!changed) return this.value;
    if (left.length === 0) return undefined;
    return this.isList ? left.map(([, value]) => value) : Object.fromEntries(left);
  }

  private child(key: string): Field {
    let child = this.children?.get(key);
    if (child) return child;
    const structure = this.structure as Record<string, unknown> | undefined;
    if (!structure || !Object.hasOwn(structure, key)) return Field.ABSENT;
    child = new Field(structure[key], [...this.path, this.isList ? Number(key) : key]);
    (this.children ??= new Map()).set(key, child);
    return child;
  }
}

export function sourcesOf(parts: readonly (Part | undefined)[]): Part[] {
  const sources: Part[] = [];
  for (const part of parts)
    if (part) for (const source of part.sources ?? [part]) sources.push(source);
  return sources;
}

/** A part's text; a number or a truth value is spelt out. */
export function textOf(part: Part | undefined): string | undefined {
  const value = part?.value;
  if (typeof value === 'string') return value;
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : undefined;
}
