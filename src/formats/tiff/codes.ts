// TIFF 6.0, and Adobe's technical notes to it.

/** Values of the PhotometricInterpretation tag. */
export const [BLACK_IS_ZERO, RGB, PALETTE, YCBCR] = [1, 2, 3, 6];

/** By the SampleFormat tag, from 1. */
export const KINDS = ['unsigned', 'signed', 'float'] as const;
