import '@vscode/codicons/dist/codicon.css';
import 'katex/dist/katex.css';
import { render } from 'preact';
import { App } from './app';
import type { Connection } from './connection';
import './styles/base.css';
import './styles/source.css';
import './styles/trace.css';
import './styles/charts.css';
import './styles/steps.css';
import './styles/table.css';
import './styles/figures.css';

export function mount(connection: Connection): void {
  const root = document.getElementById('root');
  if (!root) throw new Error('The page has no #root element.');
  render(<App connection={connection} />, root);
}
