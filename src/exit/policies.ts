import type { Policy } from './policy';
import { pumaPolicy } from './puma';

export const POLICIES: readonly Policy[] = [pumaPolicy];

export const DEFAULT_POLICY = pumaPolicy;
