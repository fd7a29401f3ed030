import { createField } from '../src/core/field';
import { encodeNpy } from '../src/formats/npy';
import { expect, test } from './playground';

test("the user's picture outlasts an operation that has no use for it", async ({ app }) => {
  await app.open('#/vision?v=1&op=median3');
  await app.openFile('grey.npy', encodeNpy(createField('u8', [9, 11])));
  await expect(app.panel('Median')).toContainText('u8 [9, 11]');

  await app.choose('Operation', 'intrinsic');
  await expect(app.panel('Arguments and result')).toContainText('hip_pack');
  await app.choose('Helper', 'bilinear_sample');
  await expect(app.panel('Image')).toContainText('u8 [9, 11]');
  await app.expectMatches();
});
