import { mount } from './mount';
import { reportConnection } from './report-host';
import './styles/report-theme.css';

const data = document.getElementById('traces');
mount(reportConnection(data?.dataset.name ?? 'Traces', data?.textContent ?? ''));
