import { readFile, writeFile } from 'node:fs/promises';
import { settingsContribution } from './settings';

const path = new URL('../package.json', import.meta.url);
const manifest = JSON.parse(await readFile(path, 'utf8')) as { contributes: object };
manifest.contributes = { ...manifest.contributes, configuration: settingsContribution() };
await writeFile(path, `${JSON.stringify(manifest, null, 2)}\n`);
