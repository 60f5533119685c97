import { Icon } from '../controls';

export const BESIDE = 'Show beside another trace of this question';

/** The contents of a button whose words give way in a narrow column. */
export function labelled(icon: string, words: string) {
  return [<Icon name={icon} />, <span class="button-words">{words}</span>];
}

interface SaveProps {
  what: string;
  format: 'CSV' | 'PNG';
  disabled?: boolean;
  onClick: () => void;
}

export function SaveButton({ what, format, disabled, onClick }: SaveProps) {
  const label = `Save ${what} as ${format}`;
  return (
    <button
      class="flat"
      title={label}
      aria-label={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {labelled('desktop-download', format)}
    </button>
  );
}
