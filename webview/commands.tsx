import type { ViewerCommand } from '../src/engine/viewer-api';
import { Icon, IconButton } from './controls';
import { Popover } from './table/popover';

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

/** These have an icon in the toolbar; the rest are in its menu. */
const FREQUENT: ViewerCommand[] = ['export', 'openInTab'];

export function CommandBar({ offered, run }: Commands) {
  const others = offered
    .filter((command) => !FREQUENT.includes(command))
    .sort((a, b) => Number(COMMANDS[b].opens) - Number(COMMANDS[a].opens));
  return (
    <span class="commands">
      {FREQUENT.filter((command) => offered.includes(command)).map((command) => (
        <IconButton key={command} {...COMMANDS[command]} onClick={() => run(command)} />
      ))}
      {others.length > 0 && (
        <Popover label="More commands" class="icon-button" button={<Icon name="ellipsis" />}>
          {(close) =>
            others.map((command) => (
              <button
                key={command}
                class="menu-item"
                onClick={() => {
                  close();
                  run(command);
                }}
              >
                <Icon name={COMMANDS[command].icon} />
                {COMMANDS[command].label}
              </button>
            ))
          }
        </Popover>
      )}
    </span>
  );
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
