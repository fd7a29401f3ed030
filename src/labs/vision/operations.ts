import type { ParamsOfAny } from '../../core/operations';
import { canny } from './canny/operation';
import { convert } from './convert/operation';
import { fast } from './fast/operation';
import { intrinsic } from './intrinsic/operation';
import { match } from './match/operation';
import { median } from './median/operation';
import { track } from './track/operation';
import { warp } from './warp/operation';

export const operations = {
  intrinsic,
  warpAffine: warp,
  warpPerspective: warp,
  remap: warp,
  scale: warp,
  median3: median,
  canny,
  convert,
  blockMatch: match,
  fastCorners: fast,
  lucasKanade: track,
};

export type VisionParams = ParamsOfAny<typeof operations>;
