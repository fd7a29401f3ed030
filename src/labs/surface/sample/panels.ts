import type { Task } from '../../../core/lab';
import type { Meaning, Panel } from '../../../core/panels';
import type { SampleParams } from '../params';
import { laneColumns } from './explain';

const COLOUR: Meaning = { kind: 'colour', channels: [0, 1, 2], white: 1, label: 'RGB' };

export function samplePanels({ params, inputs }: Task<SampleParams>): Panel[] {
  const columns = laneColumns(inputs);
  const picture = (id: string, title: string, isResult: boolean): Panel => ({
    id,
    title,
    field: isResult ? 'out_samples' : 'out_otherSamples',
    as: { dtype: 'f32', shape: [Math.ceil(inputs.coords.shape[0] / columns), columns, 4] },
    meaning: COLOUR,
  });
  return [
    picture('blind', 'Blind broadcast', params.originalQuirks),
    picture('checked', 'Checked broadcast', !params.originalQuirks),
    { id: 'waves', title: 'Waves', span: 'all', view: 'Waves', note: `${params.waveSize} lanes each` },
  ];
}
