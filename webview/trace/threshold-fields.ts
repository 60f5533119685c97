import { toJSONSchema } from 'zod';
import { thresholdsSchema, type Thresholds } from '../../src/exit/thresholds';

export interface ThresholdField {
  name: keyof Thresholds;
  title: string;
  description: string;
  /** Set for a choice; the rest are numbers. */
  choices?: string[];
  integer: boolean;
  min?: number;
  /** Absent for a count that has no ceiling. */
  max?: number;
}

function describeFields(): ThresholdField[] {
  return Object.entries(thresholdsSchema.shape).map(([name, schema]) => {
    const value = toJSONSchema('unwrap' in schema ? schema.unwrap() : schema);
    return {
      name: name as keyof Thresholds,
      title: schema.meta()?.title ?? name,
      description: schema.description ?? '',
      choices: value.enum?.map(String),
      integer: value.type === 'integer',
      min: value.minimum,
      max: value.maximum === Number.MAX_SAFE_INTEGER ? undefined : value.maximum,
    };
  });
}

export const THRESHOLD_FIELDS = describeFields();
