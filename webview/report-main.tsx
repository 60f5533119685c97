import { mount } from './mount';
import { reportHost } from './report-host';
import './styles/report-theme.css';

const data = document.getElementById('traces');
mount({ host: reportHost(data?.dataset.name ?? 'Traces', data?.textContent ?? '') });
