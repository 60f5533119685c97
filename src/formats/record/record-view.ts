import { Field } from './field';
import { usualFields, type Named } from './field-names';
import { EACH, parsePath, type Path } from './paths';
import type { Role, RolePaths } from '../roles';

interface Scope {
  /** The id of a trace whose record has none. */
  number: string;
  /** The wrapper's fields. */
  shared: Field;
  chosen: RolePaths;
  /** How many lists were entered on the way here. */
  depth: number;
  /** Set for one of a record's generations. */
  within?: { parent: RecordView; id: string; picks: ReadonlyMap<Field, Field> };
}

/** Roles whose fields may also stand in an object such as `metadata`. */
const IN_DETAILS = new Set<Named>(['question', 'options', 'gold', 'model', 'tokens', 'images']);

/** A record, or one generation in it, with the user's choice of fields. */
export class RecordView {
  readonly usual: (role: Named) => Field[];
  private details?: ((role: Named) => Field[])[];
  private wrapped?: Field[];
  private handedOn?: Field;

  constructor(
    readonly record: Field,
    readonly scope: Scope,
  ) {
    this.usual = usualFields(record);
  }

  /** The fields that may play a role, best first: the user's choice, or those of a usual name. */
  named(role: Role): Field[] {
    const chosen = this.chosen(role);
    if (chosen) return [chosen];
    if (!IN_DETAILS.has(role)) return this.usual(role);
    this.details ??= this.usual('details').map(usualFields);
    return [this.usual, ...this.details].flatMap((usual) => usual(role));
  }

  /** Undefined if the user chose nothing; absent if they unset the role or the path leads nowhere. */
  chosen(role: Role): Field | undefined {
    const text = this.scope.chosen[role];
    if (text === undefined) return undefined;
    if (text === '') return Field.ABSENT;
    if (this.record.has(text)) return this.record.get(text);
    const path = parsePath(text) ?? [];
    const { root, picks } = this.origin;
    const starts = path.includes(EACH) ? [root] : [this.record, root, this.scope.shared];
    const found = starts.map((start) => follow(start, path, picks));
    return found.find(({ value }) => value !== undefined) ?? Field.ABSENT;
  }

  /** A list that the user's path for the thinking runs through with `[*]`, not yet entered. */
  get chosenList(): Field | undefined {
    const { root, picks } = this.origin;
    for (const text of [this.scope.chosen.reasoning, this.scope.chosen.response]) {
      const path = (text && parsePath(text)) || [];
      const lists = path.flatMap((key, at) =>
        key === EACH ? follow(root, path.slice(0, at), picks) : [],
      );
      const open = lists.find((list) => !picks.has(list));
      if (open?.keys.length) return open;
    }
    return undefined;
  }

  /** The record and the objects in it that may be a server's reply. */
  get envelopes(): Field[] {
    if (this.wrapped) return this.wrapped;
    const outer = this.usual('envelope').filter(({ isObject }) => isObject);
    const inner = outer.flatMap((field) => usualFields(field)('envelope'));
    return (this.wrapped = [this.record, ...outer, ...inner.filter(({ isObject }) => isObject)]);
  }

  get id(): { text: string; field?: Field } {
    const { within, number } = this.scope;
    const field = this.named('id').find(({ text, value }) => text ?? typeof value === 'number');
    const isOwn = field && (!within || (this.chosen('id') && field.path.includes(EACH)));
    return { text: isOwn ? String(field.value) : (within?.id ?? number), field };
  }

  /** One generation: `own` fields over the record's others. `picks` gives each list's item. */
  generation(id: string, picks: Map<Field, Field>, own: (readonly [string, Field])[]): RecordView {
    const others = this.record.entries.filter(([, field]) => !picks.has(field));
    const within = { parent: this, id, picks: new Map([...this.origin.picks, ...picks]) };
    const depth = this.scope.depth + 1;
    return new RecordView(Field.combine([...others, ...own]), { ...this.scope, depth, within });
  }

  /** A record that this one only wraps. Its paths start afresh, as when a container splits them. */
  wrappedRecord(item: Field, number: string): RecordView {
    const { chosen, depth, shared } = this.scope;
    this.handedOn ??= Field.combine([
      ...shared.entries,
      ...(this.record.isObject ? this.record.entries : []),
    ]);
    return new RecordView(new Field(item.value), {
      number,
      chosen,
      shared: this.handedOn,
      depth: depth + 1,
    });
  }

  private get origin(): { root: Field; picks: ReadonlyMap<Field, Field> } {
    const { within } = this.scope;
    return { root: within?.parent.origin.root ?? this.record, picks: within?.picks ?? new Map() };
  }
}

/** A `[*]` in a list that was not entered gathers a value from every item. */
function follow(start: Field, path: Path, picks: ReadonlyMap<Field, Field>): Field {
  let field = start;
  for (const [at, key] of path.entries()) {
    const next = key === EACH ? picks.get(field) : field.get(key);
    if (!next) {
      const values = field.items.map((item) => follow(item, path.slice(at + 1), picks).value);
      return values.length > 0 ? new Field(values, path) : Field.ABSENT;
    }
    field = next;
  }
  return field;
}
