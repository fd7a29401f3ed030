// What a KTX2 file hands to the Basis Universal transcoder.

export interface LevelSize {
  level: number;
  width: number;
  height: number;
  layers: number;
}

/** What all the images of an ETC1S file share. */
export interface Etc1sCodebooks {
  endpointCount: number;
  endpoints: Uint8Array;
  selectorCount: number;
  selectors: Uint8Array;
  tables: Uint8Array;
  isVideo: boolean;
}

export interface Slice {
  offset: number;
  length: number;
}

export interface Etc1sImage {
  /** A frame of video that builds on the one before. */
  predicted: boolean;
  colour: Slice;
  alpha: Slice;
}
