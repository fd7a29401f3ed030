import { InputError } from '../core/errors';
import type { Job } from '../core/job';
import { readShaderText } from './files';
import { isShader, readSetupFlags } from './shaderFlags';
import { jobOf, openSubject, type SubjectFlags } from './subject';
import { warn } from './terminal';

/**
 * Opens two things to compare. The flags are for the first, and also for the second if that is a shader. Each shader
 * then takes the inputs, values and passes that it has a name for; one that neither has is refused.
 */
export async function openPair(first: string, second: string, flags: SubjectFlags): Promise<[Job, Job]> {
  const shares = isShader(second, flags);
  const [forFirst, forSecond] =
    shares && isShader(first, flags) ? await divide(first, second, flags) : [flags, shares ? flags : {}];
  const subject = await openSubject(first, forFirst, shares);
  const other = await openSubject(second, { ...forSecond, source: undefined, variant: undefined }, shares);
  const stray = subject.ignored.find((name) => other.ignored.includes(name));
  if (stray) throw new InputError(`Neither ${first} nor ${second} has anything for ${stray}`);

  const jobs: Job[] = [];
  for (const [name, each] of [
    [first, subject],
    [second, other],
  ] as const) {
    if (shares) warn(`${name}:`);
    const job = await jobOf(each);
    const standIn = job.lab.setup?.(job).find(({ kind, origin }) => kind === 'input' && origin === 'default');
    if (shares && flags.in && standIn)
      throw new InputError(
        `${name} would not run on the same data: give its ${standIn.name} a file too, with --in ${standIn.input}=FILE`,
      );
    jobs.push(job);
  }
  return jobs as [Job, Job];
}

/** Keeps an entry point, and a line of the set-up, from the shader that never mentions its name while the other does. */
export async function divide(first: string, second: string, flags: SubjectFlags): Promise<SubjectFlags[]> {
  const setup = await readSetupFlags(flags.setup);
  const words = await Promise.all(
    [first, second].map(async (path) => new Set((await readShaderText(path)).match(/\w+/g))),
  );
  const mentions = (side: number, name: string) =>
    ['', 'in_', 'out_'].some((prefix) => words[side].has(prefix + name));
  return [0, 1].map((side) => {
    const isMeant = (name?: string) =>
      name === undefined || mentions(side, name) || !mentions(1 - side, name);
    const lines = setup.filter((line) =>
      isMeant(/^\W*(?:pass|input|output|sampler|bind) +(\w+)/.exec(line)?.[1]),
    );
    return {
      ...flags,
      setup: lines.filter((line) => /\s|^end$/.test(line.trim())),
      entry: isMeant(flags.entry) ? flags.entry : undefined,
    };
  });
}
