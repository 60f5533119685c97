import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../../src/annotations/apply-edits';
import { buildTimeline } from '../../../src/charts/timeline';
import { chartSvg } from '../../../src/exports/chart-svg';
import { actionOf, editOf } from '../../../webview/annotate/actions';
import { EditedTrace } from '../../../webview/annotate/edited-trace';
import { Summary } from '../../../webview/trace/summary';
import { settling } from '../charts/annotated';

const after = (actions, trace = settling(), step = 2) =>
  actions.reduce((now, action) => applyEdits(now, [editOf(action, now, step) ?? []].flat()), trace);

describe('keys', () => {
  test.each([
    [{ key: 'n' }, 'new'],
    [{ key: 'N' }, 'new'],
    [{ key: 'т', code: 'KeyN' }, 'new'],
    [{ key: 'J', shiftKey: true }, 'nextTrace'],
    [{ key: '?', shiftKey: true }, 'help'],
    [{ key: 'c', ctrlKey: true }, undefined],
    [{ key: 'Enter' }, undefined],
  ])('%j is %s', (event, action) => {
    expect(actionOf(event)).toBe(action);
  });

  test.each([
    [['cut', 'cut']],
    [['cut', 'uncut']],
    [['repeat', 'unlabel']],
    [['accepted', 'rejected', 'rejected']],
    [['verdict', 'verdict', 'verdict']],
  ])('%j leaves the trace as it was', (actions) => {
    expect(after(actions.slice(0, -1))).not.toEqual(settling());
    expect(after(actions)).toEqual(settling());
  });

  test('a key that changes nothing makes no edit to undo', () => {
    expect(editOf('new', after(['new']), 2)).toBeNull();
    expect(editOf('unlabel', settling(), 2)).toBeNull();
    expect(editOf('new', settling({ steps: [] }), 1)).toBeNull();
  });
});

describe('a trace that is being edited', () => {
  const settle = () => new Promise((resolve) => setTimeout(resolve));

  /** A host that answers only when it is told to. */
  async function editing() {
    const [saved, answers, shown] = [[], [], []];
    const edited = new EditedTrace(
      () => {
        const trace = applyEdits(settling(), saved);
        return new Promise((resolve) => answers.push(() => resolve(trace)));
      },
      ({ trace }) => shown.push(trace.steps.map(({ label }) => label?.[0] ?? '').join('')),
    );
    const answer = () => (answers.shift()(), settle());
    function label(step, action) {
      const edit = editOf(action, settling(), step);
      let finish;
      const saving = new Promise((resolve, reject) => {
        finish = (succeeds = true) => (succeeds ? resolve(saved.push(edit)) : reject(), settle());
      });
      void edited.edit(edit, saving);
      return finish;
    }
    edited.refresh();
    await answer();
    return { edited, saved, shown, answer, label };
  }

  test('shows edits at once, and an answer that they overtook hides none of them', async () => {
    const { shown, answer, label } = await editing();
    await label(1, 'new')();
    const finish = label(2, 'check');
    await answer();
    await finish();
    await answer();
    expect(shown).toEqual(['', 'n', 'nc', 'nc']);
  });

  test('takes back only the edit that was not saved', async () => {
    const { shown, label } = await editing();
    const [first] = [label(1, 'new'), label(2, 'check')];
    await first(false);
    expect(shown.slice(-2)).toEqual(['nc', 'c']);
  });

  test('follows an undo', async () => {
    const { edited, saved, shown, answer, label } = await editing();
    await label(1, 'new')();
    await answer();
    saved.pop();
    edited.refresh();
    await answer();
    expect(shown.slice(-2)).toEqual(['n', '']);
  });
});

describe('the summary', () => {
  const text = (trace) =>
    render(h(Summary, { timeline: buildTimeline(trace, trace.exit.thresholds) })).replace(
      /<[^>]*>/g,
      '',
    );

  test('holds what the user has said, and the verdict that was corrected', () => {
    const noted = applyEdits(settling(), [{ kind: 'note', value: 'Gold is off' }]);
    const shown = text(after(['cut', 'rejected', 'verdict'], noted));
    expect(shown).toContain('Verified exit after step 4');
    expect(shown).toMatch(
      /rejected.*wrong \(was graded right\).*Your cut after step 2 of 8.*Gold is off/,
    );
  });

  test.each(['timed out', { message: 'timed out' }, { code: 'timed out' }])(
    "holds the record's note, and its error %j",
    (error) => {
      expect(text(settling({ fields: { note: 'Model-written.', error } }))).toMatch(
        /Model-written\..*carries an error: .*timed out/,
      );
    },
  );

  test.each([null, false, '', 0, {}])('takes %j for no error', (error) => {
    expect(text(settling({ fields: { error } }))).not.toContain('error');
  });
});

test("a chart's image has the user's cut beside the exit, with what it saves", () => {
  const trace = settling({ reply: '', tokens: { total: 800, source: 'recorded' } });
  const svg = chartSvg(after(['cut', 'check'], trace));
  expect(svg).toContain('Your cut after step 2 of 8: ~75% fewer tokens');
  expect(svg).toMatch(/verified exit[^]*your cut[^]*labelled by you/);
  expect(chartSvg(trace)).not.toMatch(/your cut|labelled by you/i);
});
