import { basename, join } from 'node:path';
import * as vscode from 'vscode';
import type { AskTable, EditingHost, ViewerHost } from '../engine/viewer-api';
import { formatLink } from './links';
import { placeKeeper } from './place-keeper';
import { reportingErrors } from './prompts';
import { folderBeside } from './shown-source';
import type { Viewer } from './viewer';

export type Host = ViewerHost & EditingHost;

const CONFIRMATION_MS = 3000;

/** Answers a viewer's page, mostly by asking the engine. */
export function createHost(viewer: Viewer): Host {
  const { engine } = viewer.services;
  const source = () => viewer.source.id;
  // Edits, undos and redos come faster than they are saved, and each builds on the one before.
  let lastChange: Promise<unknown> = Promise.resolve();
  const inTurn = <T>(change: () => Promise<T>) => {
    const result = lastChange.then(change);
    lastChange = result.catch(() => {});
    return result;
  };
  const keepPlace = placeKeeper(viewer);

  return {
    ready() {
      const { shown, commands, unrevealed: reveal } = viewer;
      return Promise.resolve({ source: shown?.state ?? null, commands, reveal });
    },
    table: ((question, ...parameters) =>
      engine.api.table(source(), question, parameters)) as AskTable,
    async trace(key) {
      const { source: shown } = viewer;
      const reading = shown.id;
      const trace = await engine.api.trace(reading, key);
      keepPlace({ shown, reading, key, id: trace.id });
      return trace;
    },
    origin: (key) => engine.api.origin(source(), key),
    pauseScoring: (paused) => engine.api.pause(source(), paused),

    similarity(key) {
      viewer.embedding?.cancel();
      viewer.embedding = new vscode.CancellationTokenSource();
      return engine.runJob(
        (job) => engine.api.similarity(job, source(), key),
        (progress) => void viewer.events?.similarityProgress(progress),
        viewer.embedding.token,
      );
    },

    async select(selection) {
      viewer.selection = selection;
      if (viewer.unrevealed?.trace === selection.trace) viewer.unrevealed = undefined;
      await engine.api.setThresholds(source(), selection.thresholds);
    },

    async run(command) {
      if (viewer.commands.includes(command)) await viewer.services.run(command, viewer);
    },

    async annotate(key, edit) {
      const madeIn = source();
      const saving = inTurn(() => engine.api.annotate(madeIn, key, edit));
      const amend = async (direction: 'undo' | 'redo') => {
        const saved = await saving.catch(() => null);
        if (!saved) return;
        await engine.api.amend(source(), saved.anchor, direction === 'undo' ? saved.inverse : edit);
        // A key means nothing once the file has been read again.
        if (source() === madeIn && viewer.selection.trace !== key)
          viewer.reveal({ trace: key, step: null });
      };
      // On the stack before it is saved, so that an undo right after it takes this edit.
      viewer.onEdit({
        label: `Change ${edit.kind}`,
        undo: () => inTurn(() => amend('undo')),
        redo: () => inTurn(() => amend('redo')),
      });
      await saving;
    },

    async history(direction) {
      await reportingErrors(() => viewer.history[direction]());
    },

    async copyLink({ trace: key, step }) {
      const shown = viewer.source.source;
      if (!('path' in shown))
        throw new Error('Only a trace in a file has a link. Save the text first.');
      const { id } = await engine.api.trace(source(), key);
      await vscode.env.clipboard.writeText(formatLink({ path: shown.path, trace: id, key, step }));
      vscode.window.setStatusBarMessage('Link copied', CONFIRMATION_MS);
    },

    async save({ name, data, encoding }) {
      const defaultUri = vscode.Uri.file(join(folderBeside(viewer.source.source), basename(name)));
      const target = await vscode.window.showSaveDialog({
        defaultUri,
        title: `Save ${basename(name)}`,
      });
      if (target) await vscode.workspace.fs.writeFile(target, Buffer.from(data, encoding));
    },
  };
}
