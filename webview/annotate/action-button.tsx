import { Icon } from '../controls';
import { ACTIONS, keyName, type Action } from './actions';

interface Props {
  action: Action;
  icon?: string;
  label?: string;
  pressed?: boolean;
  onAction: (action: Action) => void;
}

/** Does what the action's key does, and names that key. */
export function ActionButton({ action, icon, label, pressed, onAction }: Props) {
  const { title } = ACTIONS[action];
  return (
    <button
      class={label ? 'icon-button worded' : 'icon-button'}
      title={`${title} (${keyName(action)})`}
      aria-label={label ?? title}
      aria-keyshortcuts={keyName(action)}
      aria-pressed={pressed}
      onClick={() => onAction(action)}
    >
      {icon && <Icon name={icon} />}
      {label && <span class="action-label">{label}</span>}
      {label && !icon && <kbd data-key={keyName(action)} />}
    </button>
  );
}
