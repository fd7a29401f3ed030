// Links of 0.1.0 and 0.2.0 carry the modules that edited code imports, but do not say which of them the user changed.
// These are the checksums of those releases' modules. Later links list such files, so this table never grows.

const CHECKSUMS = `
0090ef75 0910c8fd 096ecda0 0a3d8103 0f4df5fa 109ba242 1cb2ba16 22b6dd95 2492d81a 2667c595 276257b2 2a5c0214
2ff565d6 368477da 37ec8d2b 4298afef 4ba0e02d 4de7b35c 4e5c1caf 5493ce2c 55310f82 5c630623 5d4f057c 60e5f281
6180c5fe 62d308ca 6428be54 68749c37 77d63557 77de5b4e 784eaa7e 7cb4fc6e 832017d4 832e54ba 8404a124 87edb511
89310b6d 8a59e187 9b370f96 aec15d09 c02235ef ca413f33 ca8945f6 cdf9842f d65c171a d708893c db04f19c dd4f23fd
ee4aa146 eef2433a efe152a8 f360f543 f39ade6c f5f7c4e5 f968675c fdce2a1e fea41a42`;

/** 32-bit FNV-1a, over code points. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.codePointAt(0)!, 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** The files among `edits` that are as one of those releases shipped them. */
export function unchangedModules(edits: Record<string, string>): string[] {
  return Object.keys(edits).filter((path) => CHECKSUMS.includes(checksum(edits[path])));
}
