import type { ViewerCommand } from '../src/engine/viewer-api';
import { IconButton } from './controls';

export interface Commands {
  offered: ViewerCommand[];
  run: (command: ViewerCommand) => void;
}

const COMMANDS: Record<ViewerCommand, { label: string; icon: string; opens: boolean }> = {
  openFile: { label: 'Open a trace file', icon: 'folder-opened', opens: true },
  openFolder: { label: 'Open a folder of traces', icon: 'folder-library', opens: true },
  analyzeClipboard: { label: 'Analyse the clipboard', icon: 'clippy', opens: true },
  openExample: { label: 'Open the example', icon: 'beaker', opens: true },
  openInTab: { label: 'Open in an editor tab', icon: 'link-external', opens: false },
  mapFields: { label: 'Change the field mapping', icon: 'symbol-field', opens: false },
  chooseGold: { label: 'Choose a file of gold answers', icon: 'checklist', opens: false },
  export: { label: 'Export', icon: 'export', opens: false },
};

export function CommandIcons({ offered, run }: Commands) {
  return offered.map((command) => (
    <IconButton key={command} {...COMMANDS[command]} onClick={() => run(command)} />
  ));
}

/** The ways to get a trace on screen. */
export function OpenButtons({ offered, run }: Commands) {
  return (
    <div class="open-buttons">
      {offered
        .filter((command) => COMMANDS[command].opens)
        .map((command, index) => (
          <button
            key={command}
            class={index ? 'secondary' : 'primary'}
            onClick={() => run(command)}
          >
            {COMMANDS[command].label}
          </button>
        ))}
    </div>
  );
}
