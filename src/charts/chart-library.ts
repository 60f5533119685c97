import { Chart, Filler, LinearScale, LineController, LineElement, PointElement } from 'chart.js';
import annotationPlugin from 'chartjs-plugin-annotation';

// Only these parts are bundled.
Chart.register(LineController, LineElement, PointElement, LinearScale, Filler, annotationPlugin);

export { Chart };
