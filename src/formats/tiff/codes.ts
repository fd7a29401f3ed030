// TIFF 6.0, and Adobe's technical notes to it.

export const TAGS = {
  ImageWidth: 256,
  ImageLength: 257,
  BitsPerSample: 258,
  Compression: 259,
  PhotometricInterpretation: 262,
  FillOrder: 266,
  StripOffsets: 273,
  Orientation: 274,
  SamplesPerPixel: 277,
  RowsPerStrip: 278,
  StripByteCounts: 279,
  PlanarConfiguration: 284,
  Predictor: 317,
  ColorMap: 320,
  TileWidth: 322,
  TileLength: 323,
  TileOffsets: 324,
  TileByteCounts: 325,
  InkSet: 332,
  ExtraSamples: 338,
  SampleFormat: 339,
  JPEGTables: 347,
  YCbCrCoefficients: 529,
  YCbCrSubSampling: 530,
  ReferenceBlackWhite: 532,
  GDAL_NODATA: 42113,
} as const;

export type TagName = keyof typeof TAGS;

/** Values of the PhotometricInterpretation tag. */
export const [WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE, INKS, YCBCR] = [0, 1, 2, 3, 5, 6];

/** Values of the Compression tag. */
export const [UNCOMPRESSED, JPEG] = [1, 7];

export const SEPARATE_PLANES = 2;

/** By the SampleFormat tag, from 1. */
export const KINDS = ['unsigned', 'signed', 'float'] as const;
