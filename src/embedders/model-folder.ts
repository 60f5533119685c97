import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type * as z from 'zod';
import { cacheFolder } from '../corpus/user-folders';
import { messageOf, parseOrExplain } from '../formats/problem';
import { hubDownloader, type FetchFile } from './hub';
import type { EmbedderEnvironment, EmbedderOptions } from './options';

const HUB_ID = /^\w[\w.-]{0,95}(\/\w[\w.-]{0,95})?$/;
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** The files that one use of a model needs. */
export interface ModelPart<T> {
  /** Its folder in the cache. */
  name: string;
  /** Asks for each file, and throws if one that it cannot do without is missing. */
  gather(fetchFile: FetchFile): Promise<unknown>;
  open(folder: string): Promise<T>;
}

export function filesIn(folder: string): FetchFile {
  return (file) => Promise.resolve(existsSync(join(folder, file)));
}

function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

/** A process that was killed cannot remove its own download. */
async function removeAbandoned(downloads: string): Promise<void> {
  for (const name of await readdir(downloads)) {
    const path = join(downloads, name);
    const started = await stat(path).catch(() => null);
    if (started && Date.now() - started.mtimeMs > ABANDONED_AFTER_MS) {
      await removeFolder(path);
    }
  }
}

/** One rename publishes all the files, so the cache holds a whole model or none of it. */
async function fillAtomically(
  target: string,
  downloads: string,
  fill: (folder: string) => Promise<unknown>,
): Promise<void> {
  await mkdir(downloads, { recursive: true });
  await removeAbandoned(downloads);
  const partial = await mkdtemp(join(downloads, 'model-'));
  try {
    await fill(partial);
    await mkdir(dirname(target), { recursive: true });
    await rename(partial, target).catch((error: unknown) => {
      const anotherProcessWon = existsSync(target);
      if (!anotherProcessWon) throw error;
    });
  } finally {
    await removeFolder(partial);
  }
}

/** Opens a part of a model from the user's folder, or from the cache after one download. */
export async function openModelPart<T>(
  model: string,
  part: ModelPart<T>,
  options: EmbedderOptions,
  environment: EmbedderEnvironment,
): Promise<T> {
  const local = resolve(model.replace(/^~(?=[\\/])/, homedir));
  if ((await stat(local).catch(() => null))?.isDirectory()) {
    await part.gather(filesIn(local));
    return part.open(local);
  }
  if (!HUB_ID.test(model)) throw new Error(`${model} is neither a folder nor a Hugging Face id.`);

  const cache = join(cacheFolder(environment.cacheFolder), 'models');
  const cached = join(cache, model.replace('/', '--'), part.name);
  if (!existsSync(cached)) {
    await fillAtomically(cached, join(cache, '.downloads'), (folder) =>
      part.gather(hubDownloader(model, folder, options, environment)),
    );
  }
  return part.open(cached).catch(async (error: unknown) => {
    // A damaged copy would otherwise fail for ever.
    await removeFolder(cached);
    throw error;
  });
}

/** One of a model's JSON files; undefined if it has no such file. */
export async function readModelFile<T>(
  folder: string,
  file: string,
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  const path = join(folder, file);
  if (!existsSync(path)) return undefined;
  try {
    return parseOrExplain(schema, JSON.parse(await readFile(path, 'utf8')));
  } catch (error) {
    throw new Error(`Could not read ${path}: ${messageOf(error)}`, { cause: error });
  }
}
