import { chmod, readdir, readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type BuildOptions } from 'esbuild';
import { hashOf } from '../src/corpus/hash';

const root = fileURLToPath(new URL('..', import.meta.url));
// Another folder lets a test build without disturbing a running extension.
const outdir = process.argv[2] ?? join(root, 'dist');

/** Names the build in the score cache, so that scores never outlive the code that made them. */
async function hashOfSource(): Promise<string> {
  const source = join(root, 'src');
  const files = (await readdir(source, { recursive: true })).filter((name) =>
    /\.(ts|json)$/.test(name),
  );
  return hashOf(...(await Promise.all(files.sort().map((name) => readFile(join(source, name))))));
}

const common: BuildOptions = {
  absWorkingDir: root,
  outdir,
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: 'warning',
};

/** The CLI and the engine's process. Splitting keeps heavy libraries unread until they are used. */
const engine: BuildOptions = {
  ...common,
  entryPoints: {
    cli: 'src/cli/main.ts',
    engine: 'src/engine/process-main.ts',
    'scoring-thread': 'src/engine/scoring/scoring-thread.ts',
    'search-thread': 'src/corpus/search/search-thread.ts',
  },
  platform: 'node',
  target: 'node20',
  format: 'esm',
  splitting: true,
  chunkNames: 'chunk-[hash]',
  metafile: true,
  define: { 'process.env.THINKSCOPE_BUILD': JSON.stringify(await hashOfSource()) },
  external: ['onnxruntime-node'],
  alias: { sharp: './scripts/no-sharp.ts' },
  // Bundled CommonJS libraries call `require` for Node's own modules.
  banner: {
    js: "import{createRequire as bundleRequire}from'node:module';const require=bundleRequire(import.meta.url);",
  },
};

const extension: BuildOptions = {
  ...common,
  entryPoints: { extension: 'src/extension/main.ts' },
  outExtension: { '.js': '.cjs' },
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  external: ['vscode'],
};

const viewer: BuildOptions = {
  ...common,
  entryPoints: { viewer: 'webview/vscode-main.tsx', report: 'webview/report-main.tsx' },
  tsconfig: 'webview/tsconfig.json',
  target: 'es2022',
  format: 'iife',
  minify: true,
  loader: { '.woff2': 'dataurl', '.ttf': 'dataurl', '.woff': 'empty' },
  plugins: [
    {
      // KaTeX lists each font in three formats, and every browser takes the first.
      name: 'woff2-only',
      setup: (bundler) =>
        bundler.onLoad({ filter: /KaTeX_.*\.ttf$/ }, () => ({ contents: '', loader: 'empty' })),
    },
  ],
};

const builds = [build(engine), build(extension), build(viewer)] as const;
// esbuild prints each error itself.
if ((await Promise.allSettled(builds)).some(({ status }) => status === 'rejected')) process.exit(1);
const { metafile } = await builds[0];
await chmod(join(outdir, 'cli.js'), 0o755);

const current = new Set(Object.keys(metafile?.outputs ?? {}).map((path) => basename(path)));
for (const name of await readdir(outdir)) {
  const stale = /^chunk-\w{8}\.js$/.test(name) && !current.has(name);
  if (stale) await rm(join(outdir, name), { force: true });
}
