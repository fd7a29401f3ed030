import type { DirectiveLine } from '../../core/directiveLines';
import { wholeNumber, type Expression, type Scope } from '../../core/expression';
import type { Field, FieldType } from '../../core/field';
import type { OutputSpec } from '../../core/gpuJob';
import type { Task } from '../../core/lab';
import { limits } from '../../core/limits';
import { paramCode, type ParamTable } from '../../core/params';
import { errorAt, type Place } from '../../core/problems';
import { own } from '../../core/records';
import type { SetupRow } from '../../core/shader';
import type { Declarations } from './declarations';
import type { Settings } from './settings';
import type { Shader } from './shader';

/** All that is known of a program before its inputs are. */
export interface Analysis extends Settings {
  shader: Shader;
  declared: Declarations;
  /** Another lab supplies its inputs, outputs and values. */
  isFork: boolean;
}

/** A picture's size, and the input that has it. */
export interface Picture {
  width: number;
  height: number;
  layers: number;
  /** Left out where the size is that of the controls. */
  input?: string;
  /** It is only an array, so it gives its shape to no output of a kernel that goes along a list. */
  isArray?: boolean;
}

/** A plan in the making. The inputs, the outputs, the values and the passes each add to it in turn. */
export class Planning {
  readonly tables = new Map<string, Field>();
  readonly outputs = new Map<string, OutputSpec>();
  readonly values: Record<string, number | boolean | readonly number[]> = {};
  readonly keptDefaults: string[] = [];
  /** In words, what became of the file of each input that an output starts as. */
  readonly startsAs = new Map<string, string>();
  readonly rows: SetupRow[] = [];
  readonly inferred: DirectiveLine[];
  /** The first input that is a picture. */
  picture?: Picture;
  private readonly knownLets = new Map<string, number>();

  constructor(
    readonly analysis: Analysis,
    readonly task: Task,
    private readonly table: ParamTable,
  ) {
    this.inferred = [...analysis.declared.inferred];
  }

  /** An input or an output, by the name that directives give it. */
  fieldNamed(name: string): FieldType | undefined {
    return this.tables.get(name) ?? this.outputs.get(name);
  }

  /** Something that the user should know, although the shader can run. */
  note(text: string, place?: Place): void {
    this.rows.push({ kind: 'note', name: '', origin: 'inferred', text, place });
  }

  paramValue(name: string): number | number[] | undefined {
    return Object.hasOwn(this.task.params, name)
      ? paramCode(this.table[name], this.task.params[name])
      : undefined;
  }

  /** Works out a size in a directive. */
  whole(expression: Expression, place: Place): number {
    return wholeNumber(expression(this.scopeWithout([], place)), place);
  }

  /** A name is out of its own reach, so one that is defined by itself is refused as unknown. */
  private scopeWithout(hidden: string[], place: Place): Scope {
    const { declared, shader, settings } = this.analysis;
    const supplied: Scope = (name) => {
      const value = own(this.values, name) ?? this.paramValue(name);
      return typeof value === 'boolean' ? Number(value) : value;
    };
    return (written) => {
      const name = written.replace(/_$/, '');
      if (hidden.length > limits.directiveDepth)
        throw errorAt(place, `Names are defined by names at most ${limits.directiveDepth} deep`);
      const named = hidden.includes(name) ? undefined : declared.lets.get(name);
      if (named && !this.knownLets.has(name))
        this.knownLets.set(name, named()(this.scopeWithout([...hidden, name], place)));
      if (named) return this.knownLets.get(name);
      const constant = () => shader.constants.get(written)?.(supplied);
      const isOverride = settings.some((each) => each.override && each.name === name);
      return isOverride ? (supplied(name) ?? constant()) : (constant() ?? supplied(name));
    };
  }
}
