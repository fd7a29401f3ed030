import { own } from '../core/records';
import { formatOfOutput } from './resources/texelFormats';
import { Unsupported } from './spirv/module';
import type { TranslationRequest } from '../core/translation';
import type { TexelFormat } from './resources/texelFormats';

/** The format of the output that the set-up declares for an image, if it declares one. */
export function declaredFormat(
  { outputs = {} }: TranslationRequest,
  name: string,
  encoding: TexelFormat['encoding'],
): TexelFormat | undefined {
  const output = own(outputs, name) ?? own(outputs, name.replace(/^out_/, ''));
  const format = output && formatOfOutput(output.dtype, output.channels, encoding);
  if (output && !format)
    throw new Unsupported(
      `${name} holds ${encoding === 'float' ? 'floats' : 'whole numbers'}, so its output cannot be ${output.dtype}`,
    );
  return format;
}
