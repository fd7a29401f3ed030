import { own } from '../../core/records';
import { allSteps, type Step } from '../../engine/program/directives';
import { fieldNameFor } from '../../engine/program/fieldNames';
import { isWritable, type Binding } from '../../engine/program/variables';
import { checkRoom, type Declarations } from './declarations';
import { inferredLine, type Shader } from './shader';

/** A variable in a pass, with the name of the field that it asks for: its own, or what a `bind` line says. */
interface Use {
  binding: Binding;
  name: string;
  isBound: boolean;
}

function usesIn({ steps, entries }: Declarations, { syntax, translation }: Shader): Use[] {
  const uses = new Map<string, Use>();
  const add = (entry: string, bound: Map<string, string>) => {
    for (const binding of entries.get(entry)?.bindings ?? []) {
      const userName =
        binding.kind === 'uniform' ? undefined : own(translation?.userNames ?? {}, binding.name);
      const name = bound.get(binding.name) ?? userName ?? binding.name;
      uses.set(`${binding.name} ${name}`, { binding, name, isBound: bound.has(binding.name) });
    }
  };
  const walk = (block: Step[], outer: Map<string, string>) => {
    const bound = new Map(outer);
    for (const step of block) {
      if (step.kind === 'bind') bound.set(step.variable, step.field);
      if (step.kind === 'pass' || step.kind === 'indirect') add(step.name, bound);
      if ('body' in step) walk(step.body, bound);
    }
  };
  walk(steps, new Map());
  if (uses.size === 0) for (const entry of entries.keys()) add(entry, new Map());
  const order = syntax.declarations.map((node) => node.kind === 'gvar' && node.name.decl.ident.originalName);
  return [...uses.values()].sort((a, b) => order.indexOf(a.binding.name) - order.indexOf(b.binding.name));
}

/** The names that directives write to, which therefore cannot be plain inputs. */
function namesWritten(steps: Step[]): string[] {
  return allSteps(steps).flatMap((step) => {
    if (step.kind === 'swap') return [step.from, step.to];
    if (step.kind === 'copy' || step.kind === 'start') return step.to;
    return step.kind === 'clear' || step.kind === 'keep' ? step.name : [];
  });
}

/** The fields that exist so far. A mip level counts as its field does. */
export function fieldsIn({ inputs, outputs, steps }: Declarations): Set<string> {
  return new Set([
    ...[...inputs.keys()].map((name) => `in_${name}`),
    ...[...outputs.keys()].map((name) => `out_${name}`),
    ...allSteps(steps).flatMap((step) => (step.kind === 'buffer' ? step.name : [])),
  ]);
}

/**
 * Gives every variable that runs a field: one that a directive declares, or else a new input or output.
 * With `takesFiles`, even declared outputs, scratch buffers and uniforms can be filled from a file.
 */
export function assignFields(declared: Declarations, shader: Shader, takesFiles: boolean): void {
  const { inputs, outputs } = declared;
  const uses = usesIn(declared, shader).filter(({ binding }) => binding.kind !== 'sampler');
  const stored = uses.filter(({ binding, isBound }) => binding.kind !== 'uniform' || isBound);
  const written = new Set([
    ...namesWritten(declared.steps),
    ...stored.filter(({ binding }) => isWritable(binding)).map(({ name }) => name),
  ]);
  const byDirectives = fieldsIn(declared);
  const isDeclared = (field: string) =>
    byDirectives.has(field) || byDirectives.has(field.replace(/_level\d+$/, ''));
  const fieldOf = new Map<string, string>();

  /** Takes the shorter name if it is free. */
  const addInput = (wanted: string[], role: 'read' | 'start' | 'uniform', binding: Binding) => {
    const name = wanted.find((each) => !inputs.has(each));
    if (name === undefined) return undefined;
    checkRoom('input', name, inputs.size, binding.place);
    inputs.set(name, {
      name,
      kind: role === 'uniform' ? 'bytes' : 'file',
      role,
      binding,
      place: binding.place,
    });
    return name;
  };
  const addOutput = (key: string, binding: Binding, start?: string) => {
    const name =
      [key.replace(/^out_(?=.)/, ''), key].find(
        (each) => !outputs.has(each) && (each === key || !written.has(each)),
      ) ?? `${key}_`;
    checkRoom('output', name, outputs.size, binding.place);
    outputs.set(name, {
      name,
      binding,
      start: start ?? addInput([key], 'start', binding),
      place: binding.place,
    });
    return `out_${name}`;
  };

  for (const { binding, name, isBound } of stored) {
    // Only the prefixed names share a field through `__` without a directive that declares it.
    const key = /^(in|out)_/.test(name) ? name.split('__')[0] : name;
    const writes = written.has(name) || written.has(key);
    let field = fieldNameFor(name, writes || isBound ? 'write' : 'read', isDeclared);
    // Beside `out_data`, a read-only `data` is an input, although both could mean the output "data".
    if (field === `out_${name}` && !writes && !isBound && written.has(field)) field = undefined;
    const input = field?.startsWith('in_') ? inputs.get(field.slice('in_'.length)) : undefined;
    if (input) input.binding ??= binding;

    if (fieldOf.has(key) && (!field || (input && writes))) field = fieldOf.get(key)!;
    else if (writes && (!field || input)) field = addOutput(key, binding, input?.name);
    else
      field ??= `in_${
        addInput(
          [key.replace(/^in_(?=.)/, ''), key].filter((each) => each === key || !written.has(each)),
          'read',
          binding,
        ) ?? key
      }`;
    fieldOf.set(key, field).set(name, field);

    const output = field.startsWith('out_') ? outputs.get(field.slice('out_'.length)) : undefined;
    if (output && (!output.binding || (isWritable(binding) && !isWritable(output.binding))))
      output.binding = binding;
  }

  for (const output of outputs.values()) {
    if (!output.array || !output.binding) continue;
    const own = inputs.get(output.name);
    // An input of the same name that no variable reads can only be meant as the output's start.
    const isUnread = own && !shader.firstRules && ![...fieldOf.values()].includes(`in_${own.name}`);
    if (isUnread) [output.start, own.binding] = [own.name, output.binding];
    else if (takesFiles)
      output.start = addInput([output.name, `out_${output.name}`], 'start', output.binding);
  }
  for (const { binding, name } of takesFiles ? uses : []) {
    const isScratch = fieldOf.get(name) === name && byDirectives.has(name) && !/^(in|out)_/.test(name);
    if (isScratch) addInput([name], 'start', binding);
    else if (binding.kind === 'uniform' && !fieldOf.has(name)) addInput([name], 'uniform', binding);
  }

  // Where the engine would find another field by the variable's name, a line says which is meant.
  const all = fieldsIn(declared);
  for (const { binding, name, isBound } of stored) {
    const field = fieldOf.get(name)!;
    const found = fieldNameFor(
      binding.name,
      isWritable(binding) ? 'write' : 'read',
      (each) => all.has(each) || each === field,
    );
    if (!isBound && found !== field)
      declared.inferred.push(inferredLine(`bind ${binding.name} to ${field}`, binding.place));
  }
}
