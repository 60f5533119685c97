import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

/** A folder may import only those before it. See docs/architecture.md. */
const LAYERS = [
  'trace',
  'answers',
  'detect',
  'annotations',
  'exit',
  'table',
  'charts',
  'formats',
  'corpus',
  'embedders',
  'datasets',
  'exports',
  'engine',
  'extension',
  'cli',
];
/** These also run in the viewer, so they do no I/O. */
const PURE_LAYERS = LAYERS.slice(0, LAYERS.indexOf('formats'));

function forbidImports(files: string, folders: string[], modules: string[]) {
  const patterns = [
    ...folders.map((folder) => ({
      regex: `^(\\.\\./)+(src/)?${folder}/`,
      message: `${folder}/ is a later layer.`,
      allowTypeImports: files.startsWith('webview'),
    })),
    ...modules.map((regex) => ({ regex, message: 'This layer may not use that module.' })),
  ];
  return defineConfig({
    files: [files],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  });
}

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['{src,webview,scripts,bench}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/switch-exhaustiveness-check': 'error' },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  LAYERS.map((layer, index) =>
    forbidImports(`src/${layer}/**`, LAYERS.slice(index + 1), [
      ...(layer === 'extension' ? [] : ['^vscode$']),
      ...(PURE_LAYERS.includes(layer) ? ['^node:'] : []),
    ]),
  ),
  forbidImports('webview/**/*.{ts,tsx}', LAYERS.slice(PURE_LAYERS.length), ['^vscode$', '^node:']),
);
