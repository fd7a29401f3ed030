import { defineLab } from '../../core/defineLab';
import { labFiles } from '../lib/files';
import { meshBundle } from './bundle';
import { refitClock } from './clock';
import { compareRefit } from './compare';
import { explainRefit, refitOwnerOf } from './explain';
import { refitPanels } from './panels';
import { refitParams, type RefitParams } from './params';
import { refitInputs, refitPlan } from './plan';
import { presets, samples } from './presets';
import { refitReference } from './reference';

export default defineLab<RefitParams>({
  id: 'refit',
  params: refitParams,
  files: labFiles('refit', import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true })),
  samples,
  presets,
  bundle: meshBundle,
  inputs: refitInputs,
  plan: refitPlan,
  clock: refitClock,
  program: (_, variant) => `refit/${variant}.wgsl`,
  reference: refitReference,
  compare: compareRefit,
  panels: refitPanels,
  ownerOf: refitOwnerOf,
  explain: explainRefit,
  suggest: () => ({ deform: 'twist' }),
});
