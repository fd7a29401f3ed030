import { Op } from './codes';
import { stringWords, type Instruction, type SpirvModule } from './module';

export const STUB_PREFIX = 'texelscope_stub';

/** WGSL of our own that takes the place of a call. It is given the call's arguments as naga wrote them. */
export type Template =
  /** An expression with no side effect. */
  | { value: (args: string[]) => string }
  /** Statements. If the call has a result, they declare it under the name `result`. */
  | { statements: (args: string[], result: string) => string }
  /** What follows comes from this line of the GLSL. */
  | { line: number };

/** `operands` are the ids whose text the template is given. */
export interface Replacement {
  template: Template;
  operands: number[];
}

export const value = (operands: number[], write: (args: string[]) => string): Replacement => ({
  template: { value: write },
  operands,
});

/**
 * Carries what naga cannot translate through it: each such instruction becomes a call of an empty function, whose
 * first argument is the number of a template. wgsl/expandStubs.ts then replaces the calls.
 */
export class Stubs {
  readonly templates: Template[] = [];
  readonly names: Instruction[] = [];
  readonly functions: Instruction[] = [];
  private readonly idsBySignature = new Map<number, number>();

  constructor(private readonly module: SpirvModule) {}

  /** A call that gives `id` its value; without one, a call with no result. */
  call(template: Template, args: number[], id?: number): Instruction {
    const { module } = this;
    const type = id ? module.typeOf(id) : module.type(Op.TypeVoid);
    const all = [module.constant(this.templates.push(template) - 1), ...args];
    const stub = this.stubFor(
      type,
      all.map((arg) => module.typeOf(arg)),
    );
    return { op: Op.FunctionCall, words: [type, id ?? module.newId(), stub, ...all] };
  }

  private stubFor(result: number, parameters: number[]): number {
    const { module } = this;
    const signature = module.type(Op.TypeFunction, result, ...parameters);
    if (!this.idsBySignature.has(signature)) {
      const id = module.newId();
      this.idsBySignature.set(signature, id);
      this.names.push({ op: Op.Name, words: [id, ...stringWords(STUB_PREFIX)] });
      const isVoid = module.global(result).op === Op.TypeVoid;
      this.functions.push(
        { op: Op.Function, words: [result, id, 0, signature] },
        ...parameters.map((type) => ({ op: Op.FunctionParameter, words: [type, module.newId()] })),
        { op: Op.Label, words: [module.newId()] },
        isVoid ? { op: Op.Return, words: [] } : { op: Op.ReturnValue, words: [module.zero(result)] },
        { op: Op.FunctionEnd, words: [] },
      );
    }
    return this.idsBySignature.get(signature)!;
  }
}
