import type { FrameLocator, Locator } from 'playwright-core';
import type { Theme } from './workbench';

/** The viewer in a tab or the sidebar, as the journeys and the screenshots see it. */
export class ViewerPage {
  readonly sourceName: Locator;
  readonly traceCount: Locator;
  readonly traceId: Locator;
  readonly headline: Locator;
  readonly method: Locator;
  readonly cursor: Locator;
  readonly problems: Locator;
  readonly similarityNote: Locator;
  readonly markerExplanation: Locator;
  readonly queryStatus: Locator;
  readonly tableRows: Locator;
  readonly steps: Locator;
  readonly currentStep: Locator;

  constructor(readonly frame: FrameLocator) {
    this.sourceName = frame.getByTestId('source-name');
    this.traceCount = frame.getByTestId('trace-count');
    this.traceId = frame.getByTestId('trace-id');
    this.headline = frame.getByTestId('headline');
    this.method = frame.getByTestId('method');
    this.cursor = frame.getByTestId('cursor');
    this.problems = frame.getByTestId('problems');
    this.similarityNote = frame.getByTestId('similarity-note');
    this.markerExplanation = frame.getByTestId('marker-explanation');
    this.queryStatus = frame.getByTestId('query-status');
    this.tableRows = frame.getByTestId('table-row');
    this.steps = frame.getByTestId('step');
    this.currentStep = this.steps.and(frame.locator('[aria-current=true]'));
  }

  button(name: string | RegExp): Locator {
    return this.frame.getByRole('button', { name, exact: true });
  }

  chart(name: 'redundancy' | 'confidence' | 'consistency'): Locator {
    return this.frame.getByTestId(`chart-${name}`);
  }

  markers(kind: string): Locator {
    return this.frame.getByTestId('marker').and(this.frame.locator(`[data-kind="${kind}"]`));
  }

  /** A curve's value at the cursor. */
  readout(curve: string): Locator {
    return this.frame.locator('.key').filter({ hasText: curve }).locator('.key-value');
  }

  /** Keeps the traces that have this value in this column. */
  async addFilter(column: string, value: string): Promise<void> {
    await this.button('Add a filter').click();
    const menu = this.frame.getByRole('dialog');
    await menu.getByRole('button', { name: column, exact: true }).click();
    await menu.getByTitle(value, { exact: true }).click();
    await this.button('Done').click();
    await this.queryStatus.getByText(/^[\d,]+ of /).waitFor();
  }

  async chooseFirstTrace(exit: string): Promise<void> {
    await this.addFilter('Exit', exit);
    const hasExit = { has: this.frame.getByRole('img', { name: `${exit} exit` }) };
    await this.frame.getByTestId('trace-row').first().filter(hasExit).click();
  }

  /** Pages on from the first trace to this one, counted from 1. */
  async goToTrace(number: number): Promise<void> {
    await this.headline.waitFor();
    for (let at = 1; at < number; at++) await this.button('Next trace').click();
  }

  async setThreshold(title: string, value: number): Promise<void> {
    const fold = this.button(/^Thresholds/);
    if ((await fold.getAttribute('aria-expanded')) === 'false') await fold.click();
    await this.frame.getByLabel(title, { exact: true }).fill(String(value));
  }

  /** Resolves when nothing is being computed any more, and the page has `theme`. */
  async settled(theme?: Theme): Promise<void> {
    const { frame } = this;
    if (theme) {
      const themed = frame.locator(`body[data-vscode-theme-kind="vscode-${theme}"]`);
      await themed.waitFor({ state: 'attached' });
    }
    await this.headline.waitFor();
    await frame.getByRole('img', { name: 'Analysing' }).waitFor({ state: 'detached' });
    const pending = this.similarityNote.filter({ hasNotText: /^(Similarity:|No similarity)/ });
    await pending.waitFor({ state: 'detached' });
    // Two frames, so that what was last rendered has been painted.
    await frame
      .locator('body')
      .evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
  }
}
