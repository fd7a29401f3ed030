// What the operations' tables of parameters share.

import { options, type NumberParam, type Params, type ParamSpec } from '../../core/params';

type Spec = NumberParam<Params>;

export function whole(label: string, help: string, [min, start, max]: number[], more?: Partial<Spec>): Spec {
  return { kind: 'number', integer: true, label, help, min, default: start, max, ...more };
}

export const border = {
  kind: 'choice',
  label: 'Border',
  help: 'What a tap outside the image reads: the border value, or the nearest pixel.',
  default: ({ op }) => (op === 'scale' || op === 'median3' ? 'replicate' : 'constant'),
  options: options('constant', 'replicate'),
} satisfies ParamSpec;

export const borderValue = whole(
  'Border value',
  'The grey of a constant border, and of a pixel with no source.',
  [0, 0, 255],
);

export const originalQuirks = {
  kind: 'boolean',
  label: "The original's faults",
  help: "Brings back the faults of MIVisionX's helpers.",
  default: false,
} satisfies ParamSpec;
