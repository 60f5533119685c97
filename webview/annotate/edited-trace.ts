import type { Edit } from '../../src/annotations/annotations';
import { applyEdits } from '../../src/annotations/apply-edits';
import type { AnnotatedTrace } from '../../src/exit/annotated-trace';
import { messageOf } from '../connection';

export type Shown = { trace: AnnotatedTrace } | { error: string };

/** One trace as the host has it, with the edits that are still on their way there. */
export class EditedTrace {
  private fetched?: AnnotatedTrace;
  /** Made since `fetched` was asked for. */
  private edits: Edit[] = [];
  private saving = 0;
  /** An answer counts only if nothing has been edited or asked for since. */
  private turn = 0;

  constructor(
    private readonly fetch: () => Promise<AnnotatedTrace>,
    private readonly show: (shown: Shown) => void,
  ) {}

  /** While edits are being saved it does nothing, because the last of them refreshes. */
  refresh(): void {
    if (this.saving > 0) return;
    const turn = ++this.turn;
    this.fetch().then(
      (trace) => {
        if (turn !== this.turn) return;
        this.fetched = trace;
        this.setEdits([]);
      },
      (error: unknown) => turn === this.turn && this.show({ error: messageOf(error) }),
    );
  }

  /** Shows the edit at once, and takes it back if `saved` rejects. */
  async edit(edit: Edit, saved: Promise<void>): Promise<void> {
    this.turn++;
    this.saving++;
    this.setEdits([...this.edits, edit]);
    await saved.catch(() => this.setEdits(this.edits.filter((other) => other !== edit)));
    this.saving--;
    this.refresh();
  }

  private setEdits(edits: Edit[]): void {
    this.edits = edits;
    if (this.fetched) this.show({ trace: applyEdits(this.fetched, edits) });
  }
}
