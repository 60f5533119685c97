import { annotatedExporter } from './annotated';
import { chartImageExporter } from './chart-image';
import { daisExporter } from './dais';
import type { Exporter } from './exporter';
import { htmlReportExporter } from './html-report';
import { stepTableExporter } from './step-table';

/** Each appears in the palette, the viewer and the CLI. */
export const EXPORTERS: readonly Exporter[] = [
  annotatedExporter,
  stepTableExporter,
  chartImageExporter,
  htmlReportExporter,
  daisExporter,
];
