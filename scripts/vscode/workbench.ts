import { errors, type FrameLocator, type Locator, type Page } from 'playwright-core';

/** VS Code's own themes, by the class that each gives a webview's body. */
export const THEMES = {
  dark: 'Dark Modern',
  light: 'Light Modern',
  'high-contrast': 'Dark High Contrast',
  'high-contrast-light': 'Light High Contrast',
};
export type Theme = keyof typeof THEMES;

const ATTEMPTS = 6;

/** A palette or a menu closes when a late editor or webview takes the focus: open it again. */
async function retrying(act: (attempt: { timeout: number }) => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await act({ timeout: attempt * 5_000 });
    } catch (error) {
      if (!(error instanceof errors.TimeoutError) || attempt === ATTEMPTS) throw error;
    }
  }
}

/** Works VS Code in a browser as a person does. All knowledge of its markup is here. */
export class Workbench {
  readonly tab: FrameLocator;
  readonly sidebar: FrameLocator;
  /** The lines of the active text editor. */
  readonly editor: Locator;
  private readonly quickInput: Locator;

  constructor(readonly page: Page) {
    const webview = (selector: string) =>
      page.frameLocator(`iframe.webview${selector}`).frameLocator('#active-frame');
    this.tab = webview(':not([src*="purpose=webviewView"])');
    this.sidebar = webview('[src*="purpose=webviewView"]');
    this.editor = page.locator('.editor-group-container.active .view-lines');
    this.quickInput = page.locator('.quick-input-widget:visible');
  }

  /** Resolves when the extensions' contributions are in place. */
  async ready(): Promise<void> {
    await this.activity('ThinkScope').waitFor();
  }

  runCommand(title: string): Promise<void> {
    return retrying(async (attempt) => {
      // Not the shortcut: a webview passes keys on only once it has loaded.
      if (!(await this.quickInput.isVisible())) {
        await this.page.locator('.command-center-center').click(attempt);
      }
      await this.quickInput.locator('input[type=text]').fill(`>${title}`, attempt);
      await this.quickPickEntry(title).click(attempt);
    });
  }

  /** Chooses an entry of the quick pick by its label. */
  async pick(label: string): Promise<void> {
    await this.quickPickEntry(label).click();
  }

  /** Answers the input box or the file dialog with this title. */
  async answer(title: string, text: string): Promise<void> {
    const box = this.quickInput.filter({ has: this.page.getByText(title, { exact: true }) });
    await box.locator('input[type=text]').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Opens a file of the workspace's top folder in its default editor. */
  async openFile(name: string): Promise<void> {
    await (await this.explorerEntry(name)).dblclick();
    await this.editorTab(name).waitFor();
  }

  async openTraces(name: string, place: 'tab' | 'sidebar'): Promise<FrameLocator> {
    const command = place === 'tab' ? 'Open Traces' : 'Open Traces in the Sidebar';
    await this.contextMenu(await this.explorerEntry(name), command);
    return this[place];
  }

  /** Chooses from ThinkScope's part of the context menu. */
  async contextMenu(target: Locator, command: string): Promise<void> {
    const item = (name: string) => this.page.getByRole('menuitem', { name, exact: true });
    await retrying(async (attempt) => {
      if (!(await item('ThinkScope').isVisible())) await target.click({ button: 'right' });
      await item('ThinkScope').hover(attempt);
      await item(command).hover(attempt);
    });
    // A menu ignores the mouse's button for a moment after it opens.
    await this.page.keyboard.press('Enter');
  }

  editorTab(name: string): Locator {
    return this.page.locator('.tabs-container .tab').filter({ hasText: name });
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast').filter({ hasText: text });
  }

  async answerNotification(text: RegExp, button: string): Promise<void> {
    await this.notification(text).getByRole('button', { name: button, exact: true }).click();
  }

  async setTheme(theme: Theme): Promise<void> {
    await retrying(async (attempt) => {
      const box = this.quickInput.getByPlaceholder('Select Color Theme');
      if (!(await box.isVisible())) await this.runCommand('Preferences: Color Theme');
      await box.fill(THEMES[theme], attempt);
      await this.quickPickEntry(THEMES[theme]).click(attempt);
    });
    await this.quickInput.waitFor({ state: 'hidden' });
  }

  async hideSidebar(): Promise<void> {
    await this.runCommand('View: Close Primary Side Bar');
  }

  async setSidebarWidth(pixels: number): Promise<void> {
    const box = await this.page.locator('.part.sidebar').boundingBox();
    if (!box) throw new Error('The sidebar is closed.');
    const { mouse } = this.page;
    await mouse.move(box.x + box.width, box.y + 10);
    await mouse.down();
    await mouse.move(box.x + pixels, box.y + 10, { steps: 2 });
    await mouse.up();
  }

  /** Closes the editors, the notifications and any menu or question. */
  async closeEverything(): Promise<void> {
    await this.page.keyboard.press('Escape');
    await this.runCommand('View: Close All Editors');
    await this.runCommand('Notifications: Clear All Notifications');
  }

  private activity(name: string): Locator {
    return this.page.locator('.activitybar').getByRole('tab', { name });
  }

  private quickPickEntry(label: string): Locator {
    const name = this.page.locator('.label-name').getByText(label, { exact: true });
    return this.quickInput.locator('.monaco-list-row').filter({ has: name }).first();
  }

  private async explorerEntry(name: string): Promise<Locator> {
    await this.runCommand('File: Focus on Files Explorer');
    return this.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
  }
}
