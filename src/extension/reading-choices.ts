import type * as vscode from 'vscode';
import type { Origin } from '../engine/viewer-api';
import type { ReadOptions } from '../formats/options';
import { pick, pickFile } from './prompts';
import type { Source } from './shown-source';

/** The field mapping and gold file that the user chose for a source, remembered between sessions. */
export class ReadingChoices {
  constructor(private readonly memory: vscode.Memento) {}

  of(source: Source): ReadOptions {
    return ('path' in source ? this.memory.get(keyOf(source.path)) : source.reading) ?? {};
  }

  async askForField(source: Source, origin: Origin): Promise<void> {
    const { field = [] } = this.of(source);
    const roles = origin.fields.map(({ role, title, path, chosenByUser }) => ({
      label: title,
      description: `${path ?? 'not read'}${chosenByUser ? ' (your choice)' : ''}`,
      role,
    }));
    const reset = field.length > 0 ? [{ label: 'Forget my choices', role: null }] : [];
    const title = origin.shape ? `Fields, read as ${origin.shape}` : 'Fields';
    const { role, label } = await pick(title, [...roles, ...reset]);
    if (role === null) return this.change(source, { field: [] });

    const paths = [
      ...origin.choices.map(({ path, sample }) => ({
        label: path,
        detail: sample,
        choice: [`${role}=${path}`],
      })),
      { label: 'No field', choice: [`${role}=`] },
      { label: 'Recognise it automatically', choice: [] },
    ];
    const { choice } = await pick(label, paths);
    const others = field.filter((chosen) => !chosen.startsWith(`${role}=`));
    await this.change(source, { field: [...others, ...choice] });
  }

  async askForGold(source: Source): Promise<void> {
    const { gold } = this.of(source);
    if (gold) {
      const items = [{ label: 'Choose another file' }, { label: 'Stop using it', forget: true }];
      const picked = await pick(`Gold answers: ${gold}`, items);
      if (picked.forget) return this.change(source, { gold: undefined });
    }
    await this.change(source, { gold: (await pickFile('Gold answers, by id or question')).fsPath });
  }

  private async change(source: Source, change: ReadOptions): Promise<void> {
    const reading = { ...this.of(source), ...change };
    if ('path' in source) await this.memory.update(keyOf(source.path), reading);
    else source.reading = reading;
  }
}

function keyOf(path: string): string {
  return `reading:${path}`;
}
