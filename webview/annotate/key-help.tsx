import { IconButton } from '../controls';
import { ACTIONS, keyName, type Action } from './actions';

export function KeyHelp({ actions, onClose }: { actions: Action[]; onClose: () => void }) {
  const modifier = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';
  const rows = [
    ...actions.map((action) => [keyName(action), ACTIONS[action].title]),
    [`${modifier}+Z`, 'Undo; with Shift, redo'],
  ];
  return (
    <div class="key-help-anchor">
      <section class="key-help" aria-label="Keys" data-testid="key-help">
        <div class="section-bar">
          <strong class="readout">Keys</strong>
          <IconButton icon="close" label="Hide the keys" onClick={onClose} />
        </div>
        <dl>
          {rows.map(([key, title]) => [
            <dt>
              <kbd>{key}</kbd>
            </dt>,
            <dd>{title}</dd>,
          ])}
        </dl>
      </section>
    </div>
  );
}
