import { limits } from '../core/limits';

export function checkFileSize(byteLength: number): void {
  if (byteLength === 0) throw new Error('the file is empty');
  if (byteLength > limits.fieldBytes)
    throw new Error(`it has ${byteLength} bytes; the limit is ${limits.fieldBytes}`);
}
