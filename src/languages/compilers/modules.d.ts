// The modules of tools/build/compilers.ts, with as much of each compiler's interface as is used.

declare module 'compiler:*.wasm' {
  const address: string;
  export default address;
}

declare module 'compiler:glslang' {
  export interface Glslang {
    compileGLSL(source: string, stage: 'compute', withLines: boolean, spirvVersion: string): Uint32Array;
  }
  export default function start(options: {
    wasmBinary: Uint8Array;
    print: (line: string) => void;
    printErr: (line: string) => void;
    onRuntimeInitialized: (this: Glslang) => void;
  }): void;
}

declare module 'compiler:naga' {
  interface Owned {
    free(): void;
  }
  export default function start(options: { module_or_path: Uint8Array }): Promise<unknown>;
  export function parseSpirv(bytes: Uint8Array): Owned;
  export function validate(module: Owned): Owned;
  export function writeWgsl(module: Owned, info: Owned): string;
}

declare module 'compiler:slang' {
  export interface Handle {
    delete(): void;
  }
  export interface Component extends Handle {
    link(): Component | null;
    getEntryPointCode(entryPoint: number, target: number): string;
    getLayout(target: number): { toJsonObject(): unknown };
  }
  export interface Module extends Handle {
    getDefinedEntryPointCount(): number;
    getDefinedEntryPoint(index: number): Handle & { getName(): string };
    findAndCheckEntryPoint(name: string, stage: number): Handle | null;
  }
  export interface Session extends Handle {
    loadModuleFromSource(source: string, name: string, path: string): Module | null;
    createCompositeComponentType(parts: Handle[]): Component | null;
  }
  export interface Slang {
    createGlobalSession(): { createSession(target: number): Session };
    getCompileTargets(): { name: string; value: number }[];
    getLastError(): { message: string };
  }
  export default function start(options: { wasmBinary: Uint8Array; printErr: () => void }): Promise<Slang>;
}
