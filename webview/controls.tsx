import type { ComponentChildren } from 'preact';
import type { Verdict } from '../src/answers/equality';
import { VERDICT_SYMBOLS, type ChartSymbol } from '../src/charts/symbols';

export function Icon({ name }: { name: string }) {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

interface IconButtonProps {
  icon: string;
  label: string;
  onClick: () => void;
  pressed?: boolean;
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, pressed, disabled }: IconButtonProps) {
  return (
    <button
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      // A `disabled` button would drop the keyboard's focus at the moment of its last use.
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function SymbolIcon({ symbol }: { symbol: ChartSymbol }) {
  return (
    <svg class={`symbol ${symbol.colour}`} viewBox="-1.1 -1.1 2.2 2.2" aria-hidden="true">
      <polygon points={symbol.outline.join(' ')} fill={symbol.filled ? 'currentColor' : 'none'} />
    </svg>
  );
}

export function VerdictSign({ verdict }: { verdict: Verdict }) {
  const { sign, label, colour } = VERDICT_SYMBOLS[verdict];
  if (!sign) return null;
  return (
    <span class={`verdict ${colour}`} role="img" aria-label={label} title={label}>
      {sign}
    </span>
  );
}

interface FoldProps {
  title: string;
  /** Shown beside the title while the fold is closed. */
  preview?: string;
  open?: boolean;
  testId: string;
  children: ComponentChildren;
}

export function Fold({ title, preview, open, testId, children }: FoldProps) {
  return (
    <details class="fold" open={open} data-testid={testId}>
      <summary>
        <Icon name="chevron-right" />
        <span class="fold-title">{title}</span>
        <span class="fold-preview">{preview}</span>
      </summary>
      <div class="fold-body">{children}</div>
    </details>
  );
}

interface NoticeProps {
  kind: 'loading' | 'info' | 'error';
  title: string;
  children?: ComponentChildren;
}

const NOTICE_ICONS = { loading: 'loading codicon-modifier-spin', info: 'info', error: 'error' };

/** Stands where content would be, and says why it is not there. */
export function Notice({ kind, title, children }: NoticeProps) {
  return (
    <div class={`notice ${kind}`} role={kind === 'error' ? 'alert' : 'status'} data-testid="notice">
      <p class="notice-title">
        <Icon name={NOTICE_ICONS[kind]} /> {title}
      </p>
      {children}
    </div>
  );
}
