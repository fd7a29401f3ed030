import { test } from './playground';

test('the page starts although the first request for an adapter gives none', async ({ app }) => {
  await app.page.addInitScript(() => {
    // Hides the real method for one call.
    navigator.gpu.requestAdapter = async () => {
      Reflect.deleteProperty(navigator.gpu, 'requestAdapter');
      return null;
    };
  });
  await app.open('#/vision?v=1&op=median3');
  await app.expectMatches();
});
