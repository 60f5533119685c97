import type { FrameLocator, Locator, Page } from 'playwright-core';

/** VS Code's own themes, by the class that each gives a webview's body. */
export const THEMES = {
  dark: 'Dark Modern',
  light: 'Light Modern',
  'high-contrast': 'Dark High Contrast',
  'high-contrast-light': 'Light High Contrast',
};
export type Theme = keyof typeof THEMES;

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

  async runCommand(title: string): Promise<void> {
    // The title bar takes the focus from a webview, which passes keys on only once it has loaded.
    await this.page.locator('.command-center-center').click();
    await this.quickInput.locator('input[type=text]').fill(`>${title}`);
    await this.pick(title);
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
    await target.click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: 'ThinkScope', exact: true }).hover();
    await this.page.getByRole('menuitem', { name: command, exact: true }).hover();
    // A menu ignores the mouse's button for a moment after it opens.
    await this.page.keyboard.press('Enter');
  }

  editorTab(name: string): Locator {
    return this.page.locator('.tabs-container .tab').filter({ hasText: name });
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast').filter({ hasText: text });
  }

  async setTheme(theme: Theme): Promise<void> {
    await this.runCommand('Preferences: Color Theme');
    await this.pick(THEMES[theme]);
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

  /** Clears the sidebar's place, the editors and the notifications. */
  async closeEverything(): Promise<void> {
    await this.runCommand('View: Close All Editors');
    await this.runCommand('Notifications: Clear All Notifications');
    await this.runCommand('View: Show Explorer');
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
