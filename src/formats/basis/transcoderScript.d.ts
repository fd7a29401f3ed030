/** Made by tools/build/basisTranscoder.ts. The calls are those of basis_wrappers.cpp in Basis Universal. */
declare module 'virtual:basis-transcoder' {
  /** The output's format, the output, its length in texels, the input, and then numbers that describe the image. */
  type Transcode = (
    format: number,
    output: Uint8Array,
    texels: number,
    input: Uint8Array,
    ...image: (number | boolean)[]
  ) => boolean;

  export interface Transcoder {
    initializeBasis(): void;
    transcodeUASTCImage: Transcode;
    LowLevelETC1SImageTranscoder: new () => {
      decodePalettes(
        endpointCount: number,
        endpoints: Uint8Array,
        selectorCount: number,
        selectors: Uint8Array,
      ): boolean;
      decodeTables(tables: Uint8Array): boolean;
      transcodeImage: Transcode;
    };
  }

  export default function start(options: object): Promise<Transcoder>;
}
