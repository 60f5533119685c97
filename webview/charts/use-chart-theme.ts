import { useEffect, useState } from 'preact/hooks';
import { PAPER_PALETTE, type ChartTheme, type Palette } from '../../src/charts/palette';

function readTheme(): ChartTheme {
  const style = getComputedStyle(document.querySelector('.app') ?? document.body);
  const colours = Object.entries(PAPER_PALETTE).map(([name, fallback]) => [
    name,
    style.getPropertyValue(`--${name}`).trim() || fallback,
  ]);
  return { palette: Object.fromEntries(colours) as Palette, fontFamily: style.fontFamily };
}

/** A canvas cannot use CSS variables, so they are read again whenever the theme changes. */
export function useChartTheme(): ChartTheme {
  const [theme, setTheme] = useState(readTheme);
  useEffect(() => {
    const reread = () => setTheme(readTheme());
    const editorTheme = new MutationObserver(reread);
    editorTheme.observe(document.documentElement, { attributeFilter: ['style'] });
    editorTheme.observe(document.body, { attributeFilter: ['class'] });
    const systemTheme = matchMedia('(prefers-color-scheme: dark)');
    systemTheme.addEventListener('change', reread);
    return () => {
      editorTheme.disconnect();
      systemTheme.removeEventListener('change', reread);
    };
  }, []);
  return theme;
}
