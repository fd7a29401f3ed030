// The package's entry point would bring its encoder too.
declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createDecoderModule(options: object): Promise<unknown>;
}
