import { join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';
import which from 'which';
import { Unavailable } from './unavailable';

const PROGRAMS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'chrome',
  'msedge',
];
const QUIET_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function usualPlaces(): string[] {
  const { PROGRAMFILES, LOCALAPPDATA, 'PROGRAMFILES(X86)': PROGRAMFILES_X86 } = process.env;
  const mac = ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const windows = [PROGRAMFILES, PROGRAMFILES_X86, LOCALAPPDATA]
    .filter((folder) => folder !== undefined)
    .flatMap((folder) => [
      join(folder, 'Google', 'Chrome', 'Application', 'chrome.exe'),
      join(folder, 'Microsoft', 'Edge', 'Application', 'msedge.exe'),
    ]);
  return [...mac, ...windows, chromium.executablePath()];
}

export function findBrowser(): string {
  const chosen = process.env.THINKSCOPE_BROWSER;
  const browser = (chosen ? [chosen] : [...PROGRAMS, ...usualPlaces()])
    .map((name) => which.sync(name, { nothrow: true }))
    .find(Boolean);
  if (browser) return browser;
  if (chosen) throw new Error(`THINKSCOPE_BROWSER names ${chosen}, which is not a program.`);
  throw new Unavailable('no Chromium, Chrome or Edge was found; name one in THINKSCOPE_BROWSER');
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser(), args: QUIET_FLAGS });
}
