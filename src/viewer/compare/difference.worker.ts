import { transfer } from 'comlink';
import type { Field } from '../../core/field';
import { measureDifference, type Difference, type Measure } from '../../core/metrics/difference';
import { serve } from '../workerServer';

const api = {
  measure(a: Field, b: Field, measure: Measure): Difference {
    const difference = measureDifference(a, b, measure);
    return transfer(difference, [difference.errors.data.buffer]);
  },
};

export type DifferenceApi = typeof api;
serve(api);
